import type { Span } from '../../errors.ts';
import { type SqlType, typeName } from '../../types.ts';
import { identityOf } from '../../values/compare.ts';
import type { Value } from '../../values/value.ts';
import type { ComparisonOperator } from '../ast.ts';
import type { Accumulator, AggregateTraits, Implementation, StateMeter } from './functions.ts';
import type { FieldName, Shape } from './shape.ts';

export const PSEUDO_COLUMNS = ['ROWTIME', 'ROWPARTITION', 'ROWOFFSET', 'ROWKEY', 'ROWVAL'] as const;
export type PseudoColumn = (typeof PSEUDO_COLUMNS)[number];

export type WindowBound = 'WINDOWSTART' | 'WINDOWEND';

/** Where in a record a value is read. */
export type Place =
  | { readonly in: 'value'; readonly path: readonly FieldName[] }
  /** A column of a key, or of a value that is not a JSON object. */
  | { readonly in: 'key' | 'column'; readonly index: number }
  /** The last header of that name, or all of them. */
  | { readonly in: 'headers'; readonly name?: string }
  | { readonly in: 'record'; readonly name: PseudoColumn | WindowBound };

interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly type: SqlType;
  readonly args: readonly Typed[];
  /** Equal for expressions that compute the same thing, however they were spelt. */
  readonly id: string;
  readonly span: Span;
  /** For type JSON: what its values have looked like. */
  readonly shape?: Shape;
}

export type Constant = Node<'constant'> & { readonly value: Value };

/** `source` counts the query's sources from 0, and `name` is the column's name in a result. */
export type Field = Node<'field'> & { readonly source: number; readonly place: Place; readonly name: string };

/** Takes its one argument, of type JSON, as `type`. A value of another kind is a conflict, never NULL. */
export interface Expectation extends Node<'expect'> {
  /** Unless strict, a BIGINT may turn out to have a fraction and any value may be read as STRING. */
  strict: boolean;
}

/** Has at most one argument: an aggregate of several gets them as one array, and its constants when it is bound. */
export type Aggregate = Node<'aggregate'> &
  AggregateTraits & { readonly name: string; readonly create: (meter: StateMeter) => Accumulator };

export type Apply = Node<'apply'> & {
  readonly run: Implementation;
  /** Otherwise a NULL argument gives NULL, and `run` is not called. */
  readonly takesNulls: boolean;
  /** Set on comparisons, so that a planner can turn them into seeks. */
  readonly operator?: ComparisonOperator;
  /** Inside a lambda: its failure is that of the function which called the lambda. */
  readonly aborts?: boolean;
};

/** Holds a lambda's argument while the body is evaluated. */
export interface Slot {
  value: Value;
  /** The body relies on the undeclared numbers that arrive here being whole. */
  whole: boolean;
}

/** `depth` counts the lambdas around the one that it belongs to. */
export type Parameter = Node<'parameter'> & { readonly slot: Slot; readonly depth: number };

/** Its one argument is its body, whose type it has. */
export type LambdaNode = Node<'lambda'> & { readonly slots: readonly Slot[] };

/** An expression whose names are resolved and whose types agree. */
export type Typed =
  | Constant
  | Field
  | Expectation
  | Aggregate
  | Apply
  | Parameter
  | LambdaNode
  | Node<'and' | 'or' | 'not'>
  /** Its arguments are conditions and results in turn, then the ELSE. */
  | Node<'case'>
  /** A member or element of a value of type JSON. */
  | (Node<'member'> & { readonly name: FieldName })
  | Node<'element'>
  /** A table function. Its one argument gives an array, or NULL, and each element makes a row. */
  | Node<'explode'>
  | (Node<'windowBound'> & { readonly name: WindowBound });

export const BOOLEAN: SqlType = { kind: 'BOOLEAN' };
export const STRING: SqlType = { kind: 'STRING' };
export const BIGINT: SqlType = { kind: 'BIGINT' };
export const DOUBLE: SqlType = { kind: 'DOUBLE' };
export const JSON_TYPE: SqlType = { kind: 'JSON' };

/** Kept beside the types, which are plain data that leaves the engine. */
const SHAPES = new WeakMap<SqlType, Shape>();

/** A type JSON that takes its shape along into arrays, maps and structs, and through generic functions. */
export function typeWithShape(shape: Shape): SqlType {
  const type: SqlType = { kind: 'JSON' };
  SHAPES.set(type, shape);
  return type;
}

export function shapeOfType(type: SqlType): Shape | undefined {
  return SHAPES.get(type);
}

/** The type to build other types from. */
export function carriedType({ type, shape }: Typed): SqlType {
  return type.kind === 'JSON' && shape ? typeWithShape(shape) : type;
}

/** The parts that every node has. `label` tells it from other nodes with the same arguments. */
export function node(label: string, type: SqlType, args: readonly Typed[], span: Span): Omit<Node<never>, 'kind'> {
  const shape = shapeOfType(type);
  return { type, args, span, id: `${label}(${args.map((arg) => arg.id).join()})`, ...(shape && { shape }) };
}

export function constant(value: Value, type: SqlType, span: Span): Constant {
  const label = `${typeName(type)} ${JSON.stringify(String(identityOf(value)))}`;
  return { kind: 'constant', value, ...node(value === null ? 'NULL' : label, type, [], span) };
}

export function apply(
  label: string,
  type: SqlType,
  args: readonly Typed[],
  span: Span,
  run: Implementation,
  takesNulls = false,
): Apply {
  return { kind: 'apply', run, takesNulls, ...node(label, type, args, span) };
}

/** The expression and all that it holds, outermost first. */
export function* descendants(expression: Typed): Generator<Typed> {
  yield expression;
  for (const arg of expression.args) yield* descendants(arg);
}

/** The conditions that must all hold. */
export function conjunctsOf(condition: Typed | undefined): Typed[] {
  if (!condition) return [];
  return condition.kind === 'and' ? condition.args.flatMap(conjunctsOf) : [condition];
}
