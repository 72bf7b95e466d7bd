import type { QueryRequest } from '../../shared/run.ts';

export interface Work extends Pick<QueryRequest, 'text' | 'language' | 'timeField'> {
  /** The topic `t`: by default, one small record. */
  readonly content?: string;
  readonly extension?: 'ndjson' | 'json' | 'csv';
  /** The text is checked and completed as in the editor, and not run. */
  readonly inEditor?: true;
}

/** Work of a size, and the largest size to try. */
export type GrowthCase = readonly [size: number, work: (size: number) => Work];

export function listOf(count: number, item: (index: number) => string, separator = ', '): string {
  return Array.from({ length: count }, (_, index) => item(index)).join(separator);
}

export function linesOf(count: number, line: (index: number) => string): string {
  return `${listOf(count, line, '\n')}\n`;
}

export function objectOf(fields: number): string {
  return `{${listOf(fields, (index) => `"c${index}":${index}`)}}`;
}
