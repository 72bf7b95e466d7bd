import type { SqlType } from '../../types.ts';
import type { Value } from '../../values/value.ts';

export type ScalarKind = 'BOOLEAN' | 'INT' | 'BIGINT' | 'DOUBLE' | 'STRING' | 'BYTES' | 'DATE' | 'TIME' | 'TIMESTAMP';

/** NUMBER is any numeric type, left as it is. All the T arguments of a call are brought to one type. */
export type Parameter = ScalarKind | 'NUMBER' | 'T';

export interface Signature {
  readonly params: readonly Parameter[];
  /** The last parameter may repeat. */
  readonly variadic?: true;
  /** `first` is the first argument's type. */
  readonly returns: ScalarKind | 'first';
}

/** Takes values of its parameters' types. Throws ValueError where it can give no result. */
export type Implementation = (...args: never[]) => Value;

export interface ScalarOverload extends Signature {
  readonly run: Implementation;
  readonly takesNulls?: true;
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

export interface AggregateOverload extends Signature {
  /** Given the arguments' types, returns what makes each group's accumulator. */
  readonly bind: (types: readonly SqlType[]) => () => Accumulator;
}

/** A function is declared once, with all that the type checker and the engine need. */
export type FunctionDeclaration = { readonly name: string } & (
  | { readonly kind: 'scalar'; readonly overloads: readonly ScalarOverload[] }
  | { readonly kind: 'aggregate'; readonly overloads: readonly AggregateOverload[] }
);

export type FunctionCatalog = ReadonlyMap<string, FunctionDeclaration>;
