import { backquote } from '../quoting.ts';

// Statements that only a server runs, and that the grammar leaves to it.

export type QueryVerb = 'TERMINATE' | 'PAUSE' | 'RESUME';

/** Always quoted: an id keeps its case, and one that reads ALL must not mean every query. */
export function printQueryControl(verb: QueryVerb, queryId: string): string {
  return `${verb} ${backquote(queryId)};`;
}

export function printTopicStart(topic: string, limit: number): string {
  return `PRINT ${backquote(topic)} FROM BEGINNING LIMIT ${limit};`;
}
