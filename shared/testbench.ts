import type { ErrorInfo } from './errors.ts';
import { tokenize } from './ksql/lexer.ts';
import type { RecordProblem } from './run.ts';
import { groupDigits } from './wording.ts';
import type { TestTab } from './workspace.ts';

/** A test file as a tab edits it. */
export type TestDraft = Pick<TestTab, 'cases' | 'others'>;
export type CaseDraft = TestDraft['cases'][number];

export type OpenedTest = TestDraft & { readonly title: string };

export interface CaptureRequest {
  readonly topic: string;
  /** The newest so many. */
  readonly count: number;
  /** Their declaration of the topic says how its keys and values are written. */
  readonly statements: string;
}

/** Records of a topic, as lines for a case's inputs. */
export interface Capture {
  readonly lines: readonly string[];
  /** What was left out, and why. */
  readonly notices: readonly string[];
}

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
  /** A refusal's span points into the statements. */
  | { readonly kind: 'refused' | 'malformed'; readonly passed: boolean; readonly error: ErrorInfo }
  | {
      readonly kind: 'ran';
      readonly passed: boolean;
      readonly refusalExpected: boolean;
      readonly topics: readonly TopicDiff[];
      readonly problems: readonly RecordProblem[];
      readonly notices: readonly string[];
      /** All that was written, a record to a line. */
      readonly actual: string;
    };

export function isMatch({ expected, actual, differences }: RecordPair): boolean {
  return expected !== undefined && actual !== undefined && differences.length === 0;
}

/** "2 as expected, 1 different, 1 missing" */
export function summarize({ checked, pairs }: TopicDiff): string {
  if (!checked) return `${groupDigits(pairs.length)} written, not checked`;
  const counts = {
    'as expected': pairs.filter(isMatch),
    different: pairs.filter(({ differences }) => differences.length > 0),
    missing: pairs.filter(({ actual }) => !actual),
    unexpected: pairs.filter(({ expected }) => !expected),
  };
  return Object.entries(counts)
    .filter(([, { length }]) => length > 0)
    .map(([label, { length }]) => `${groupDigits(length)} ${label}`)
    .join(', ');
}

/** Each token but comments, in upper case and out of its quotes, for telling whether statements mention a name. */
export function wordsOf(text: string): string[] {
  return tokenize(text)
    .filter(({ kind }) => kind !== 'comment')
    .map(({ span }) =>
      text
        .slice(span.start, span.end)
        .toUpperCase()
        .replace(/^(['"`])(.*)\1$/s, '$2'),
    );
}
