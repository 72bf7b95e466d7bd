import { EVERYTHING } from '../../../shared/range.ts';
import type { ViewTab } from '../../../shared/workspace.ts';
import { startRun } from '../runs/store.ts';
import { freeTitle, insertTab, openStatementTab, updateTab } from '../tabs/actions.ts';

/** `start` also gets the pipeline running, which is a write. */
export function listen({ id, connectionId, pipeline, view, as }: ViewTab, { start = false } = {}): Promise<void> {
  const range = { ...EVERYTHING, to: { kind: 'live' } } as const;
  return startRun(id, connectionId, { text: '', range, feldera: { pipeline, listen: { view, as, start } } });
}

export function openViewTab(connectionId: string, pipeline: string, view: string, as: ViewTab['as'] = 'table'): void {
  const tab: ViewTab = {
    kind: 'view',
    id: crypto.randomUUID(),
    title: view,
    connectionId,
    pipeline,
    view,
    as,
  };
  void listen(tab);
  insertTab(tab);
}

export function openAdHocTab(connectionId: string, pipeline: string, sql = ''): void {
  updateTab(openStatementTab(connectionId, freeTitle(`${pipeline} query`), sql).id, { pipeline });
}
