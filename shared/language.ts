import type { ErrorInfo, Span } from './errors.ts';

export const LANGUAGES = ['ksql', 'fluent', 'sql', 'datalog'] as const;
export type Language = (typeof LANGUAGES)[number];

/** It reads snapshots, where the others read records as they come. */
export function readsSnapshots(language: Language | undefined): language is 'sql' | 'datalog' {
  return language === 'sql' || language === 'datalog';
}

/** The text of a tab, as the editor hands it to the language service. */
export interface Draft {
  /** Without one, the text stands alone. */
  readonly connectionId?: string;
  readonly text: string;
  /** By default ksql. */
  readonly language?: Language;
  readonly variables?: Readonly<Record<string, string>>;
  /** Topics may be listed and sampled. Otherwise only what is already known is used. */
  readonly mayConnect: boolean;
}

export interface Finding extends Pick<ErrorInfo, 'message' | 'hint'> {
  /** A warning rests on a sample or a list of topics, which may be wrong. */
  readonly severity: 'error' | 'warning';
  readonly span: Span;
}

export interface FunctionHelp {
  readonly signatures: readonly string[];
  readonly description: string;
  readonly example?: readonly [expression: string, result: string];
}

export interface Suggestion {
  readonly kind: 'stream' | 'table' | 'topic' | 'column' | 'pseudocolumn' | 'function' | 'keyword' | 'type';
  readonly label: string;
  /** What to write, where the label needs quotes. */
  readonly insert?: string;
  /** Where `insert` starts, if before the span: `['a b']` takes the place of a dot. */
  readonly from?: number;
  /** A column's type, or a function's parameters. */
  readonly detail?: string;
  readonly help?: FunctionHelp;
}

export interface Suggestions {
  /** The text that a suggestion replaces. */
  readonly span: Span;
  readonly options: readonly Suggestion[];
}

export interface ColumnInfo {
  readonly name: string;
  readonly type: string;
  readonly key?: boolean;
}

export type Explanation = { readonly span: Span } & (
  | { readonly kind: 'function'; readonly help: FunctionHelp }
  | { readonly kind: 'column'; readonly column: ColumnInfo; readonly note?: string }
  | { readonly kind: 'source'; readonly title: string; readonly columns: readonly ColumnInfo[] }
);
