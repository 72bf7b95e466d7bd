import { create } from 'zustand';
import { FILES, SANDBOX } from '../../../shared/connections.ts';
import { selectAllFrom } from '../../../shared/ksql/printer.ts';
import { quoteCanonical } from '../../../shared/ksql/quoting.ts';
import type {
  DetailsTab,
  GroupsTab,
  PageTab,
  QueryTab,
  SchemasTab,
  StreamsTab,
  SubscriptionsTab,
  Tab,
  TopicTab,
} from '../../../shared/workspace.ts';
import { NEWEST_THEN_LIVE } from '../browser/request.ts';
import { readRecords } from '../browser/store.ts';
import { closeRun, startRun } from '../runs/store.ts';
import { useWorkspace } from '../workspace/store.ts';
import { wakeTab } from './asleep.tsx';

/** The latest is last. */
export const useClosedTabs = create<{ closed: readonly { tab: Tab; index: number }[] }>(() => ({ closed: [] }));

export function insertTab(tab: Tab, index?: number): void {
  useWorkspace.setState(({ tabs }) => ({ tabs: tabs.toSpliced(index ?? tabs.length, 0, tab), activeTabId: tab.id }));
}

function openTab(fields: Omit<QueryTab, 'kind' | 'id'>): QueryTab {
  const tab: QueryTab = { kind: 'query', id: crypto.randomUUID(), ...fields };
  insertTab(tab);
  return tab;
}

export function connectionInFront(): string {
  const { tabs, activeTabId, connections } = useWorkspace.getState();
  const inFront = tabs.find((tab) => tab.id === activeTabId)?.connectionId;
  return [FILES, ...connections].find(({ id }) => id === inFront)?.id ?? SANDBOX.id;
}

/** "Query 3" */
export function freeTitle(word: string): string {
  const { tabs } = useWorkspace.getState();
  let number = 1;
  while (tabs.some((tab) => tab.title === `${word} ${number}`)) number++;
  return `${word} ${number}`;
}

export function openBlankTab(connectionId = connectionInFront()): void {
  openStatementTab(connectionId, freeTitle('Query'), '');
}

export function openStatementTab(connectionId: string, title: string, text: string): QueryTab {
  const to = { kind: connectionId === FILES.id ? 'present' : 'live' } as const;
  return openTab({ title, connectionId, text, range: { from: { kind: 'start' }, to } });
}

/** From the start, since it may be an aggregate or a join, which the newest records alone would get wrong. */
export function openDeclaredTab(connectionId: string, name: string): void {
  const { id, text, range } = openStatementTab(
    connectionId,
    name,
    `SELECT * FROM ${quoteCanonical(name)} EMIT CHANGES;`,
  );
  void startRun(id, connectionId, { text, range });
}

export function openRunningTab(fields: Omit<QueryTab, 'kind' | 'id'>): void {
  const { id, connectionId, text, range, language, snapshots } = openTab(fields);
  void startRun(id, connectionId, { text, range, language, snapshots });
}

export function openTopicQueryTab(connectionId: string, topic: string): void {
  openRunningTab({ title: topic, connectionId, text: selectAllFrom(topic), range: NEWEST_THEN_LIVE });
}

export function openTopicTab(
  connectionId: string,
  topic: string,
  { section = 'Records', range, search }: Partial<Pick<TopicTab, 'section' | 'range' | 'search'>> = {},
): void {
  const tab: TopicTab = {
    kind: 'topic',
    id: crypto.randomUUID(),
    title: topic,
    connectionId,
    topic,
    section,
    range: range ?? NEWEST_THEN_LIVE,
    rangeChosen: range && true,
    search,
  };
  if (section === 'Records') readRecords(tab);
  wakeTab(tab.id);
  insertTab(tab);
}

function subjectOf(tab: Tab): string {
  return JSON.stringify([tab.connectionId, tab.kind, tab.kind === 'details' && [tab.of, tab.name]]);
}

/** A connection has one such tab for each subject. */
export function showSoleTab(tab: GroupsTab | StreamsTab | SubscriptionsTab | SchemasTab | DetailsTab | PageTab): void {
  const open = useWorkspace.getState().tabs.find((each) => subjectOf(each) === subjectOf(tab));
  wakeTab(open?.id ?? tab.id);
  if (!open) {
    insertTab(tab);
    return;
  }
  const { kind, id, title, ...selection } = tab;
  updateTab(open.id, selection);
  activateTab(open.id);
}

export function openGroupsTab(connectionId: string, group?: string): void {
  showSoleTab({ kind: 'groups', id: crypto.randomUUID(), title: 'Consumer groups', connectionId, group });
}

export function openSchemasTab(connectionId: string, subject?: string): void {
  showSoleTab({ kind: 'schemas', id: crypto.randomUUID(), title: 'Schemas', connectionId, subject });
}

export function openDetailsTab(connectionId: string, of: DetailsTab['of'], name: string): void {
  showSoleTab({ kind: 'details', id: crypto.randomUUID(), title: name, connectionId, of, name });
}

type TabChange<Each = Tab> = Each extends Tab ? Partial<Omit<Each, 'kind' | 'id'>> : never;

export function updateTab(id: string, change: TabChange): void {
  useWorkspace.setState(({ tabs }) => ({ tabs: tabs.map((tab) => (tab.id === id ? { ...tab, ...change } : tab)) }));
}

export function activateTab(id: string): void {
  useWorkspace.setState({ activeTabId: id });
}

export function activateNeighbour(step: 1 | -1): void {
  const { tabs, activeTabId } = useWorkspace.getState();
  const neighbour = tabs.at((tabs.findIndex((tab) => tab.id === activeTabId) + step) % tabs.length);
  if (neighbour) activateTab(neighbour.id);
}

export function closeTab(id: string | undefined): void {
  const { tabs, activeTabId } = useWorkspace.getState();
  const index = tabs.findIndex((tab) => tab.id === id);
  const tab = tabs[index];
  if (!tab) return;
  const neighbour = tabs[index + 1] ?? tabs[index - 1];
  useWorkspace.setState({
    tabs: tabs.toSpliced(index, 1),
    activeTabId: id === activeTabId ? neighbour?.id : activeTabId,
  });
  closeRun(tab.id);
  if (tab.kind !== 'query' || tab.text.trim())
    useClosedTabs.setState(({ closed }) => ({ closed: [...closed, { tab, index }] }));
}

export function reopenTab(): void {
  const { closed } = useClosedTabs.getState();
  const latest = closed.at(-1);
  if (!latest) return;
  useClosedTabs.setState({ closed: closed.slice(0, -1) });
  insertTab(latest.tab, latest.index);
}
