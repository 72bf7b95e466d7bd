import type { Clause } from './query.ts';

export const SOURCES = '$ $all $call $table %';

/** A recursive rule, for one choice of which arguments are bound. */
export interface Table {
  readonly cycle: string;
  /** A query for each case. It takes rows of a demand's number and its arguments, and finds the number and the rest. */
  readonly cases: string[];
}

/** A function clause, which is called with the code and the spelling of each of `inputs`. */
export interface Call {
  readonly clause: Clause & { kind: 'function' };
  readonly inputs: readonly string[];
}

export interface Place {
  readonly code: number;
  readonly spelling?: number;
}

/**
 * A query for DataScript, in which every symbol and number is Riffle's own. `$` has the facts of named attributes and
 * `$all` those of every field, `$call` runs one of `calls`, and `$table` asks one of `tables`.
 */
export interface Program {
  readonly text: string;
  readonly rules: string;
  readonly calls: readonly Call[];
  readonly tables: readonly Table[];
  /** Where each variable of `:find` and `:with` is in a row. */
  readonly outputs: ReadonlyMap<string, Place>;
  /** The indexes of the attributes that patterns name. */
  readonly matched: ReadonlySet<number>;
  readonly matchesAll: boolean;
}
