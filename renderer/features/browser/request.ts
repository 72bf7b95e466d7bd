import type { BrowseRequest, RecordSearch, TopicView } from '../../../shared/browse.ts';
import type { ReadRange } from '../../../shared/range.ts';
import type { TopicTab } from '../../../shared/workspace.ts';

export const NEWEST_THEN_LIVE: ReadRange = { from: { kind: 'newest', count: 100 }, to: { kind: 'live' } };

export const EVERYWHERE: RecordSearch['within'] = ['key', 'value', 'headers'];

export function plainSearch(text: string): RecordSearch {
  return { text, regex: false, matchCase: false, within: EVERYWHERE };
}

/** Some records may be left out. */
export function narrows({ search, filters }: Pick<BrowseRequest, 'search' | 'filters'>): boolean {
  return search !== undefined || filters.length > 0;
}

export function browseRequest(tab: TopicTab, { filters, columns, decoders }: TopicView): BrowseRequest {
  const search = tab.search?.text ? tab.search : undefined;
  const wholeTopic = narrows({ search, filters }) && !tab.rangeChosen;
  const range: ReadRange = wholeTopic ? { ...tab.range, from: { kind: 'start' } } : tab.range;
  return { topic: tab.topic, range, search, uncommitted: tab.uncommitted || undefined, filters, columns, decoders };
}

/** What it takes to get from one request's result to another's. */
export function changeBetween(before: BrowseRequest, after: BrowseRequest): 'none' | 'show' | 'read' {
  const differ = (...parts: (keyof BrowseRequest)[]): boolean =>
    parts.some((part) => JSON.stringify(before[part]) !== JSON.stringify(after[part]));
  if (differ('range', 'search', 'filters', 'uncommitted')) return 'read';
  // Records are matched as they decode.
  if (differ('decoders')) return narrows(after) ? 'read' : 'show';
  return differ('columns') ? 'show' : 'none';
}

export function isWholeTopic({ from, to, partitions }: ReadRange): boolean {
  return from.kind === 'start' && (to.kind === 'live' || to.kind === 'present') && !partitions;
}

/** The range as a tab opens with it, and so the whole topic for a search. */
export function unchosenRange(
  { range: { to } }: TopicTab,
  partitions?: number[],
): Pick<TopicTab, 'range' | 'rangeChosen'> {
  return { range: { ...NEWEST_THEN_LIVE, ...(to.kind === 'present' && { to }), partitions }, rangeChosen: undefined };
}
