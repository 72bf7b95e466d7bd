import type { ReactNode } from 'react';
import type { Reply } from '../../../shared/ipc.ts';
import { Banner } from '../../ui/banner.tsx';

/** How saving a payload's bytes went. */
export function SavedBanner({
  saved,
  onDismiss,
}: {
  saved?: Reply<string | undefined>;
  onDismiss: () => void;
}): ReactNode {
  if (saved?.ok === false) return <Banner tone="error" {...saved.error} onDismiss={onDismiss} />;
  return saved?.value && <Banner tone="good" message={`Saved to ${saved.value}`} onDismiss={onDismiss} />;
}
