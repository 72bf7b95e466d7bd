import type { SqlType } from '../../types.ts';
import type { Value } from '../../values/value.ts';

/** Takes values of its parameters' types. Throws ValueError where it can give no result. */
export type Implementation = (...args: never[]) => Value;

/** A lambda, as a function receives it. */
export type Lambda = (...args: Value[]) => Value;

/** What is known of one call before any record is read. */
export interface Call {
  /** The arguments' types, once they are converted to their parameters'. */
  readonly types: readonly SqlType[];
  /** The values of the arguments that are literals, and `undefined` for the others. */
  readonly constants: readonly Value[];
  /** Do just as a ksqlDB server would, also where Riffle has a better answer. */
  readonly asServer: boolean;
}

export interface Overload {
  /** Computes the result's type, where the signature cannot say it: a DECIMAL's digits, for one. */
  readonly returns?: (call: Call) => SqlType;
}

/** A ValueError from `returns` or `bind` refuses the query. */
export interface ScalarOverload extends Overload {
  /** Called once for each call in a query. */
  readonly bind: (call: Call, result: SqlType) => Implementation;
  /** Otherwise a NULL argument gives NULL, and the implementation is not called. Test with `isNull`. */
  readonly takesNulls?: boolean;
}

/** One group's running value of one aggregate. */
export interface Accumulator {
  add(value: Value): void;
  /** Takes back a value that was added, when a table's row changes. Present where the aggregate `retracts`. */
  remove?(value: Value): void;
  /** Takes in the accumulator of a session that comes later. */
  merge(later: this): void;
  result(): Value;
}

/** An accumulator that grows adds to this what it takes, roughly, and subtracts what it frees. */
export interface StateMeter {
  bytes: number;
}

/** What the planner must know of an aggregate. */
export interface AggregateTraits {
  /** It can run over a table. */
  readonly retracts?: boolean;
  /** The order of the records can change its result. */
  readonly ordered?: boolean;
  /** ksqlDB keeps its state in a STRUCT, ARRAY or MAP, which a DELIMITED source cannot hold. */
  readonly structured?: boolean;
}

export interface AggregateOverload extends Overload {
  /** `create` makes each group's accumulator, which is given the arguments that are not `const`. */
  readonly bind: (call: Call) => AggregateTraits & { readonly create: (meter: StateMeter) => Accumulator };
}

export interface Summary {
  readonly name: string;
  /** One sentence. */
  readonly description: string;
  /** An expression, and its result as a cell shows it. A test runs every one. */
  readonly example: readonly [expression: string, result: string];
  /** Loads a library that only this function needs. It is awaited before a script that names the function is checked. */
  readonly load?: () => Promise<void>;
}

/**
 * A function is declared once, with all that the type checker, the engine, the editor and the manual need.
 * Overloads are keyed by signature, such as `(text STRING, from INT, length? INT) STRING`. The one that needs the least
 * widening (INT, BIGINT, DECIMAL, DOUBLE) is chosen, and of equals the first.
 *
 * | Written | Means |
 * |---|---|
 * | `name? INT` | May be left out, and is then `undefined` |
 * | `...names INT` | Any number of them, or none. One parameter at most |
 * | `const name INT` | Must be a literal |
 * | `DECIMAL` | Any DECIMAL. An INT or a BIGINT is taken as one |
 * | `NUMBER`, `ANY` | Any number, or any value, with its own type. An undeclared field reaches `ANY` as type JSON |
 * | `UNIT` | A word from `MILLISECONDS` to `DAYS`, passed as its length in milliseconds |
 * | `T`, or another single letter | Any type, the same wherever the letter stands |
 * | `ARRAY<T>`, `MAP<K, V>`, `STRUCT<K STRING, V T>` | As in SQL |
 * | `(T, U) => V` | A lambda |
 * | A parameter's name as the result | That argument's type: `(number NUMBER) number` |
 */
export type FunctionDeclaration = Summary &
  (
    | { readonly kind: 'scalar'; readonly overloads: Readonly<Record<string, ScalarOverload>> }
    /** Its signature gives the type of one row, and its implementation an array of them. */
    | { readonly kind: 'table'; readonly overloads: Readonly<Record<string, ScalarOverload>> }
    | { readonly kind: 'aggregate'; readonly overloads: Readonly<Record<string, AggregateOverload>> }
  );

export type FunctionCatalog = ReadonlyMap<string, FunctionDeclaration>;
