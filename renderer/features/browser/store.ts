import type { RecordField, RecordFilter, TopicView } from '../../../shared/browse.ts';
import type { TopicTab, Workspace } from '../../../shared/workspace.ts';
import { runOf, showBrowse, startBrowse, watchRun } from '../runs/store.ts';
import { fieldId } from '../values/fields.ts';
import { useWorkspace } from '../workspace/store.ts';
import { browseRequest, changeBetween } from './request.ts';

type Topic = Pick<TopicTab, 'connectionId' | 'topic'>;

const PLAIN_VIEW: TopicView = {
  filters: [],
  columns: [],
  decoders: { key: { kind: 'auto' }, value: { kind: 'auto' } },
};

function isSame(a: Topic, b: Topic): boolean {
  return a.connectionId === b.connectionId && a.topic === b.topic;
}

function viewOf({ topicViews }: Workspace, topic: Topic): TopicView {
  return topicViews?.find((view) => isSame(view, topic)) ?? PLAIN_VIEW;
}

export function useTopicView(topic: Topic): TopicView {
  return useWorkspace((workspace) => viewOf(workspace, topic));
}

export function changeTopicView({ connectionId, topic }: Topic, change: (view: TopicView) => Partial<TopicView>): void {
  useWorkspace.setState((workspace) => {
    const before = viewOf(workspace, { connectionId, topic });
    const view = { ...before, ...change(before), connectionId, topic };
    const others = workspace.topicViews?.filter((other) => !isSame(other, view)) ?? [];
    const { filters, columns, decoders } = view;
    const plain =
      filters.length + columns.length === 0 && decoders.key.kind === 'auto' && decoders.value.kind === 'auto';
    return { topicViews: plain ? others : [...others, view] };
  });
}

export function readRecords(tab: TopicTab, options?: { allowLargeRead: boolean }): void {
  void startBrowse(tab.id, tab.connectionId, browseRequest(tab, viewOf(useWorkspace.getState(), tab)), options);
}

export function addFilter(topic: Topic, filter: RecordFilter): void {
  changeTopicView(topic, ({ filters }) => ({
    filters: [...filters.filter((other) => JSON.stringify(other) !== JSON.stringify(filter)), filter],
  }));
}

export function hasField(fields: readonly RecordField[], field: RecordField): boolean {
  return fields.some((each) => fieldId(each) === fieldId(field));
}

export function toggleColumn(topic: Topic, field: RecordField): void {
  changeTopicView(topic, ({ columns }) => ({
    columns: hasField(columns, field)
      ? columns.filter((each) => fieldId(each) !== fieldId(field))
      : [...columns, field],
  }));
}

/** Brings a tab's records into line with its settings and with its topic's, which another tab may have changed. */
export function followSettings(tab: TopicTab, view: TopicView): void {
  const run = runOf(tab.id);
  if (run?.kind !== 'browse') return;
  const change = changeBetween(run.request, browseRequest(tab, view));
  if (change === 'read' || (change === 'show' && !run.status.shape)) readRecords(tab);
  else if (change === 'show') void showBrowse(tab.id, run, { columns: view.columns, decoders: view.decoders });
}

/** A look at the start of a range that is too large to read whole. */
export function readFirstRecords(tab: TopicTab): void {
  readRecords(tab, { allowLargeRead: true });
  const runId = runOf(tab.id)?.id;
  const stopWatching = watchRun(tab.id, (run) => {
    if (run && run.id === runId && run.status.rowCount === 0) return;
    stopWatching();
    if (run && run.id === runId) void window.riffle.call('browse.pause', { runId, paused: true });
  });
}
