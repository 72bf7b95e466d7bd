import type { RecordSearch } from '../../../shared/browse.ts';

/** Finds a search's text for highlighting. A user's own pattern is never run here, where it could freeze the window. */
export function markOf(search: RecordSearch | undefined, part: RecordSearch['within'][number]): RegExp | undefined {
  if (!search || search.regex || !search.within.includes(part)) return undefined;
  return textMark(search.text, search.matchCase);
}

export function textMark(text: string, matchCase = false): RegExp {
  return new RegExp(`(${text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')})`, matchCase ? 'u' : 'iu');
}
