import { type ReactNode, useMemo } from 'react';
import type { Column, Row } from '../../../shared/result.ts';
import type { Tab } from '../../../shared/workspace.ts';
import { rowHistory } from '../history/store.ts';
import { runOf, useRun } from '../runs/store.ts';
import { Inspector } from './inspector.tsx';
import { rowSubject } from './subject.ts';

export function RowInspector({ tab, row, onClose }: { tab: Tab; row: Row; onClose: () => void }): ReactNode {
  // As text, since each status brings a fresh copy, and a large value is slow to take apart again.
  const columns = useRun(tab.id, ({ status }) => JSON.stringify(status.columns)) ?? '[]';
  const windowed = useRun(tab.id, ({ status: { shape } }) => shape?.kind === 'table' && shape.window !== undefined);
  const subject = useMemo(
    () => rowSubject(tab.title, row, JSON.parse(columns) as Column[], windowed ?? false),
    [tab.title, row, columns, windowed],
  );
  const run = runOf(tab.id);
  return <Inspector subject={subject} tabId={tab.id} onHistory={run && rowHistory(run, row)} onClose={onClose} />;
}
