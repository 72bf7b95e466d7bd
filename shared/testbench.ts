import type { ErrorInfo } from './errors.ts';
import type { RecordProblem } from './run.ts';

/** A place where a record is not as expected. Values are JSON text, and absent on the side that lacks the field. */
export interface Difference {
  /** "value.items[2].price", "timestamp" */
  readonly path: string;
  readonly expected?: string;
  readonly actual?: string;
}

/** A stretch of a record's text. */
export interface Piece {
  readonly text: string;
  readonly differs: boolean;
}

/** An expected record beside an actual one. One of them is absent for a record that is missing or unexpected. */
export interface RecordPair {
  /** Counts from 1 in its topic: among the expected records, or else among the actual ones. */
  readonly number: number;
  readonly expected?: readonly Piece[];
  readonly actual?: readonly Piece[];
  readonly differences: readonly Difference[];
}

export interface TopicDiff {
  readonly topic: string;
  /** Once any record is expected, the topics in which none is are left out of the verdict. */
  readonly checked: boolean;
  readonly pairs: readonly RecordPair[];
}

export type CaseResult =
  | { readonly kind: 'refused'; readonly passed: boolean; readonly error: ErrorInfo }
  | {
      readonly kind: 'ran';
      readonly passed: boolean;
      readonly refusalExpected: boolean;
      readonly topics: readonly TopicDiff[];
      readonly problems: readonly RecordProblem[];
    };

export function isMatch({ expected, actual, differences }: RecordPair): boolean {
  return expected !== undefined && actual !== undefined && differences.length === 0;
}
