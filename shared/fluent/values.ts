import type { RiffleError, Span } from '../errors.ts';
import type { Expression, Identifier, Statement, TimeUnit, Window, WrittenType } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { didYouMean } from '../suggest.ts';
import type { Entity } from './interfaces.ts';

export interface Column {
  readonly name: string;
  readonly type: WrittenType;
}

interface Located<Kind extends string> {
  readonly kind: Kind;
  readonly span: Span;
}

export interface Scalar extends Located<'scalar'> {
  readonly expression: Expression;
  /** Absent where only the records can tell. */
  readonly type?: WrittenType;
  /** It is a BigInt in JavaScript, and so divides as a whole number. */
  readonly isBigInt?: boolean;
}

/** A text, which may also serve as a name or an option. */
export interface Text extends Located<'text'> {
  readonly value: string;
}

/** A record of a source. */
export interface Row extends Located<'row'> {
  /** Present in a join. */
  readonly alias?: Identifier;
  readonly columns?: readonly Column[];
  readonly entity?: Entity;
}

export interface Property {
  readonly key: string;
  readonly name: Identifier;
  readonly value: Value;
  /** A record that is spread after it may have a field of this name, which would win. */
  readonly isInDoubt?: boolean;
}

/** An object literal. Its place decides whether it is columns, a STRUCT, a MAP or options. */
export interface Fields extends Located<'fields'> {
  readonly properties: readonly Property[];
  readonly spreads: readonly (Row | Scalar)[];
}

export interface Group extends Located<'group'> {
  readonly key?: Value;
  /** What an aggregate's function is given. */
  readonly rows: readonly Value[];
}

/** An arrow function. To call it is to translate its body, with these values for its parameters. */
export interface Arrow extends Located<'arrow'> {
  readonly parameters: readonly string[];
  call(args: readonly Value[]): Value;
}

export interface Call {
  readonly name: string;
  readonly nameSpan: Span;
  readonly args: readonly Value[];
  readonly span: Span;
}

/** A chain. Its steps wait until it is whole, as a later join changes how the earlier ones name columns. */
export interface Query extends Located<'query'> {
  readonly source: Identifier;
  readonly entity?: Entity;
  readonly pull: boolean;
  readonly steps: readonly Call[];
}

/** What a piece of Fluent stands for. Nothing is ever computed: these only hold parts of the ksql tree. */
export type Value =
  | Scalar
  | Text
  | Row
  | Fields
  | Group
  | Arrow
  | Query
  | (Located<'list'> & { readonly elements: readonly Value[] })
  | (Located<'exact name'> & { readonly name: Identifier })
  | (Located<'duration'> & { readonly amount: Scalar; readonly unit: TimeUnit })
  | (Located<'window'> & { readonly window: Window })
  /** `as` is there while a CREATE can still be given a query. */
  | (Located<'statements'> & { readonly build: () => Statement[]; readonly as?: (query: Query) => Statement });

export type ValueOf<Kind> = Extract<Value, { kind: Kind }>;

const NOUNS: Record<Value['kind'], string> = {
  scalar: 'an expression',
  text: 'a text',
  row: 'a whole record',
  fields: 'an object',
  group: 'a whole group',
  arrow: 'a function',
  query: 'a query',
  list: 'an array',
  'exact name': 'a name',
  duration: 'a length of time',
  window: 'a window',
  statements: 'a statement',
};

const EXAMPLES: Partial<Record<Value['kind'], string>> = {
  text: "Write it in quotes, such as 'orders'.",
  fields: 'Write one such as { name: value }.',
  arrow: 'Write one such as t => t.id.',
  query: "Write one such as from('orders').",
  duration: 'Write one such as seconds(5).',
  window: 'Use tumbling, hopping or session, as in tumbling(minutes(1)).',
};

export function misplaced(value: Value, wanted: string, hint?: string): RiffleError {
  return invalid(`This is ${NOUNS[value.kind]}, but ${wanted} is needed here.`, value.span, hint);
}

export function expectKind<Kind extends Value['kind']>(value: Value, kind: Kind): ValueOf<Kind> {
  if (value.kind !== kind) throw misplaced(value, NOUNS[kind], EXAMPLES[kind]);
  return value as ValueOf<Kind>;
}

/** A call's arguments, of which the first `least` are sure to be there. */
export function argumentsOf(call: Call, least: 0, most?: number): readonly Value[];
export function argumentsOf(call: Call, least: 1, most?: number): readonly [Value, ...Value[]];
export function argumentsOf(call: Call, least: 2, most?: number): readonly [Value, Value, ...Value[]];
export function argumentsOf(call: Call, least: 3, most?: number): readonly [Value, Value, Value, ...Value[]];
export function argumentsOf({ name, args, span }: Call, least: number, most = least): readonly Value[] {
  if (args.length >= least && args.length <= most) return args;
  const count = most === least ? `${least}` : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
  const noun = count.endsWith('1') ? 'argument' : 'arguments';
  throw invalid(`${name} takes ${count} ${noun}, but has ${args.length}.`, args[most]?.span ?? span);
}

/** The value of a whole number that is written out. */
export function literalInteger(value: Value | undefined): number | undefined {
  if (value?.kind !== 'scalar' || value.expression.kind !== 'number') return undefined;
  const number = Number(value.expression.text);
  return Number.isSafeInteger(number) ? number : undefined;
}

export function expectCount(value: Value): number {
  const count = literalInteger(value);
  if (count === undefined || count < 0) throw invalid('A whole number of 0 or more is needed here.', value.span);
  return count;
}

export function expectFlag(value: Value | undefined): boolean {
  if (!value) return false;
  if (value.kind === 'scalar' && value.expression.kind === 'boolean') return value.expression.value;
  throw misplaced(value, 'true or false');
}

export function propertiesOf(value: Value | undefined): readonly Property[] {
  if (!value) return [];
  const { properties, spreads } = expectKind(value, 'fields');
  if (spreads[0]) throw invalid('Only an object that is written out can be spread here.', spreads[0].span);
  return properties;
}

export function optionsOf<Name extends string>(
  value: Value | undefined,
  known: readonly Name[],
): Partial<Record<Name, Value>> {
  const options: Partial<Record<Name, Value>> = {};
  for (const { key, name, value: setting } of propertiesOf(value)) {
    const option = known.find((each) => each === key);
    const hint = didYouMean(key, known) ?? `The options are ${known.join(', ')}.`;
    if (!option) throw invalid(`There is no option "${key}" here.`, name.span, hint);
    options[option] = setting;
  }
  return options;
}
