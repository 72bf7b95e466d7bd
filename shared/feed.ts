import type { ConnectorStats } from './feldera.ts';
import { counted } from './wording.ts';

export interface RejectedRow {
  /** In the source's own terms: "scans.csv, line 18" or "row 18". */
  readonly position: string;
  readonly cause: string;
  /** Its start, as it was read or sent. */
  readonly text: string;
}

/** Each row is counted once: as sent, as rejected or as unknown. */
export interface FeedOutcome {
  /** Those that the table has taken. */
  readonly sent: number;
  readonly rejected: number;
  /** Up to the limit, in the source's order. */
  readonly rejectedRows: readonly RejectedRow[];
  /** The rows of a batch that got no answer, which the table may or may not have. */
  readonly unknown: number;
  /** Columns that only one side has, and what was assumed about a file. */
  readonly notices: readonly string[];
}

export interface FeedProgress {
  /** At `processing` all is sent, and the pipeline is working through it. */
  readonly stage: 'sending' | 'processing';
  readonly sent: number;
  readonly rejected: number;
  readonly fraction: number;
}

export interface InputsProgress {
  readonly received: number;
  readonly completed: number;
  /** The connectors that are still reading. */
  readonly reading: readonly string[];
}

export type InputsEnd =
  /** `faulty` are those that skipped records, or had trouble fetching them. */
  | { readonly kind: 'ended'; readonly records: number; readonly faulty: readonly ConnectorStats[] }
  /** `reason` is a sentence that names the input. */
  | { readonly kind: 'endless'; readonly reason: string };

export function describeFaults({ name, formatErrors, transportErrors }: ConnectorStats): string {
  const faults = [
    formatErrors > 0 && `skipped what it could not parse, with ${counted(formatErrors, 'error')}`,
    transportErrors > 0 && `had ${counted(transportErrors, 'transport error')}`,
  ];
  return `The input ${name} ${faults.filter(Boolean).join(', and ')}.`;
}

const SPELLINGS = [
  (name: string) => name,
  (name: string) => name.toLowerCase(),
  (name: string) => name.toLowerCase().replace(/[\s-]+/g, '_'),
];

/** For each column, the index of the field that fills it, or -1. The closest spelling wins, and a field fills one. */
export function matchFields(columns: readonly { readonly name: string }[], fields: readonly string[]): number[] {
  const matches = columns.map(() => -1);
  for (const spell of SPELLINGS) {
    const taken = new Set(matches);
    const free = new Map<string, number>();
    for (const [index, field] of fields.entries()) {
      if (!taken.has(index) && !free.has(spell(field))) free.set(spell(field), index);
    }
    for (const [index, { name }] of columns.entries()) {
      if (matches[index] !== -1) continue;
      matches[index] = free.get(spell(name)) ?? -1;
      free.delete(spell(name));
    }
  }
  return matches;
}

/** Holds each row's kind, "insert" or "delete", in a view's change log. */
export const CHANGE_FIELD = '$change';

/** Such rows are applied to the table, unless it has a column for their kind, and so keeps the log itself. */
export function isChangeLog(columns: readonly { readonly name: string }[], fields: readonly string[]): boolean {
  const index = fields.indexOf(CHANGE_FIELD);
  return index >= 0 && !matchFields(columns, fields).includes(index);
}
