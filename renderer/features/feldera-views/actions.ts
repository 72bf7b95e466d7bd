import { EVERYTHING } from '../../../shared/range.ts';
import type { ViewTab } from '../../../shared/workspace.ts';
import { startRun } from '../runs/store.ts';
import { activateTab, freeTitle, insertTab, openStatementTab, updateTab } from '../tabs/actions.ts';
import { useWorkspace } from '../workspace/store.ts';

/** `start` also gets the pipeline running, which is a write. */
export function listen({ id, connectionId, pipeline, view, as }: ViewTab, { start = false } = {}): Promise<void> {
  const range = { ...EVERYTHING, to: { kind: 'live' } } as const;
  return startRun(id, connectionId, { text: '', range, feldera: { pipeline, listen: { view, as, start } } });
}

export function viewTitle(view: string, as: ViewTab['as']): string {
  return as === 'changes' ? `${view} changes` : view;
}

export function openViewTab(connectionId: string, pipeline: string, view: string, as: ViewTab['as'] = 'table'): void {
  const tab: ViewTab = {
    kind: 'view',
    id: crypto.randomUUID(),
    title: viewTitle(view, as),
    connectionId,
    pipeline,
    view,
    as,
  };
  void listen(tab);
  insertTab(tab);
}

/** Goes to the tab that already shows the view in that form, or else opens one. */
export function showViewAs({ connectionId, pipeline, view }: ViewTab, as: ViewTab['as']): void {
  const open = useWorkspace
    .getState()
    .tabs.findLast(
      (tab) =>
        tab.kind === 'view' &&
        tab.connectionId === connectionId &&
        tab.pipeline === pipeline &&
        tab.view === view &&
        tab.as === as,
    );
  if (open) activateTab(open.id);
  else openViewTab(connectionId, pipeline, view, as);
}

export function openAdHocTab(connectionId: string, pipeline: string, sql = ''): void {
  updateTab(openStatementTab(connectionId, freeTitle(`${pipeline} query`), sql).id, { pipeline });
}
