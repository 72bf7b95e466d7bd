import { create } from 'zustand';
import { parametersOf } from '../../../shared/parameters.ts';
import type { QueryTab, SavedQuery } from '../../../shared/workspace.ts';
import { languageOf, openQueryTab, type QueryFields, runTab } from '../query/run-tab.ts';
import { activateTab, updateTab } from '../tabs/actions.ts';
import { useWorkspace } from '../workspace/store.ts';

type SavedDialog =
  | { readonly kind: 'save'; readonly query: QueryFields; readonly tabId?: string }
  | { readonly kind: 'rename' | 'delete'; readonly query: SavedQuery }
  | { readonly kind: 'parameters'; readonly query: SavedQuery; readonly names: readonly string[] };

export const useSavedDialog = create<{ dialog?: SavedDialog }>(() => ({}));

export function showDialog(dialog: SavedDialog | undefined): void {
  useSavedDialog.setState({ dialog });
}

function savedQueries(): readonly SavedQuery[] {
  return useWorkspace.getState().savedQueries ?? [];
}

export function savedNamed(name: string): SavedQuery | undefined {
  return savedQueries().find(({ title }) => title.toLowerCase() === name.toLowerCase());
}

/** They are kept in the order of their names, which also keeps a shared file's changes small. */
function put(query: SavedQuery): void {
  const all = [...savedQueries().filter(({ id }) => id !== query.id), query];
  useWorkspace.setState({ savedQueries: all.sort((one, other) => one.title.localeCompare(other.title)) });
}

function withoutTab({ kind, savedId, ...fields }: QueryFields & { kind?: 'query' }): Omit<SavedQuery, 'id'> {
  return fields;
}

/** Replaces the one of that name. */
export function saveQuery(title: string, query: QueryFields, tabId?: string): void {
  const id = savedNamed(title)?.id ?? crypto.randomUUID();
  put({ ...withoutTab(query), id, title });
  if (tabId !== undefined) updateTab(tabId, { title, savedId: id });
}

/** Asks for a name only the first time. */
export function saveTab(tab: QueryTab): void {
  const saved = savedQueries().find(({ id }) => id === tab.savedId);
  if (saved) put({ ...withoutTab(tab), id: saved.id, title: saved.title });
  else showDialog({ kind: 'save', query: tab, tabId: tab.id });
}

function tabsOf({ id }: SavedQuery): QueryTab[] {
  return useWorkspace.getState().tabs.flatMap((tab) => (tab.kind === 'query' && tab.savedId === id ? [tab] : []));
}

export function renameSaved(query: SavedQuery, title: string): void {
  put({ ...query, title });
  for (const tab of tabsOf(query)) if (tab.title === query.title) updateTab(tab.id, { title });
}

export function deleteSaved({ id }: SavedQuery): void {
  useWorkspace.setState({ savedQueries: savedQueries().filter((each) => each.id !== id) });
}

/** They mean the same run, but for the values of parameters. */
export function isSameQuery(one: QueryFields, other: QueryFields): boolean {
  const [a, b] = [one, other].map((each) => {
    const { connectionId, language, range, timeField, currentState, pipeline, properties, snapshots } = each;
    return JSON.stringify([connectionId, language, range, timeField, currentState, pipeline, properties, snapshots]);
  });
  return one.text === other.text && a === b;
}

/** A tab in which it has been edited is left as it is. */
export function openSaved(query: SavedQuery): QueryTab {
  const open = tabsOf(query).find((tab) => isSameQuery(tab, query));
  if (!open) return openQueryTab({ ...query, savedId: query.id });
  activateTab(open.id);
  return open;
}

export function lastValue({ variables = {} }: SavedQuery, name: string): string | undefined {
  return Object.entries(variables).findLast(([each]) => each.toUpperCase() === name.toUpperCase())?.[1];
}

export function runWith(query: SavedQuery, values: readonly (readonly [name: string, value: string])[]): void {
  const given = new Set(values.map(([name]) => name.toUpperCase()));
  const others = Object.entries(query.variables ?? {}).filter(([name]) => !given.has(name.toUpperCase()));
  const variables = values.length > 0 ? Object.fromEntries([...others, ...values]) : query.variables;
  put({ ...query, variables });
  const tab = openSaved(query);
  updateTab(tab.id, { variables });
  runTab({ ...tab, variables });
}

export function runSaved(query: SavedQuery): void {
  const names = parametersOf(query.text, languageOf(query));
  if (names.length > 0) showDialog({ kind: 'parameters', query, names });
  else runWith(query, []);
}
