import type { TopicView } from '../../../shared/browse.ts';
import type { TopicTab, Workspace } from '../../../shared/workspace.ts';
import { startBrowse } from '../runs/store.ts';
import { useWorkspace } from '../workspace/store.ts';
import { browseRequest } from './request.ts';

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
