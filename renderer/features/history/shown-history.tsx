import { lazy, type ReactNode, Suspense } from 'react';
import { useShownHistory } from './store.ts';

const HistoryDialog = lazy(async () => ({ default: (await import('./history-dialog.tsx')).HistoryDialog }));

export function ShownHistory(): ReactNode {
  const { subject } = useShownHistory();
  return (
    subject && (
      <Suspense>
        <HistoryDialog subject={subject} onClose={() => useShownHistory.setState({ subject: undefined })} />
      </Suspense>
    )
  );
}
