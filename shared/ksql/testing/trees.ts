import fc from 'fast-check';
import type { Expression, Identifier, Literal, WrittenType } from '../ast.ts';
import {
  CLAUSE_WORDS,
  CONTEXTUAL_WORDS,
  RESERVED_WORDS,
  SIMPLE_TYPES,
  STATEMENT_WORDS,
  TYPE_CONSTRUCTORS,
} from '../words.ts';

/** A tree as plain data, without its spans or absent parts. */
export function withoutSpans(tree: unknown): unknown {
  return JSON.parse(JSON.stringify(tree, (key, value) => (key === 'span' ? undefined : value)));
}

export const span = fc.constant({ start: 0, end: 0 });

export function node<const Kind extends string, Fields>(
  kinds: Kind[],
  fields: { [Key in keyof Fields]: fc.Arbitrary<Fields[Key]> },
): fc.Arbitrary<Fields & { kind: Kind; span: { start: number; end: number } }> {
  return fc
    .tuple(fc.constantFrom(...kinds), fc.record<Fields>(fields), span)
    .map(([kind, values, span]) => ({ ...values, kind, span }));
}

export function optional<Value>(value: fc.Arbitrary<Value>): fc.Arbitrary<Value | undefined> {
  return fc.option(value, { nil: undefined, freq: 2 });
}

export function few<Value>(value: fc.Arbitrary<Value>, minLength: number): fc.Arbitrary<Value[]> {
  return fc.array(value, { minLength, maxLength: 3 });
}

export const awkwardText = fc.oneof(
  fc.string({ unit: fc.constantFrom(...'\'"`;-*/\\\n .a1ß😀'), maxLength: 6 }),
  fc.constantFrom(...RESERVED_WORDS, 'array', 'orders', '1e5', '1st'),
);

const bareWord = fc.oneof(
  fc.constantFrom(
    'a',
    'Total',
    'größe',
    '価格',
    '_x@y',
    '1st',
    'array',
    'map',
    'struct',
    'decimal',
    'day',
    'timestamp',
  ),
  fc.constantFrom(...CLAUSE_WORDS, ...CONTEXTUAL_WORDS, ...STATEMENT_WORDS),
);

function nameFrom(bare: fc.Arbitrary<string>): fc.Arbitrary<Identifier> {
  return fc.oneof(
    fc.record({ text: bare, quoted: fc.constant(false), span }),
    fc.record({ text: awkwardText, quoted: fc.constant(true), span }),
  );
}

export const name = nameFrom(bareWord);

/** Any name but these words, which mean something else in the place. */
export function nameOtherThan(...words: string[]): fc.Arbitrary<Identifier> {
  return name.filter(({ text }) => !words.includes(text.toUpperCase()));
}

const memberName = nameFrom(fc.oneof(bareWord, fc.constantFrom(...RESERVED_WORDS)));

export const literal: fc.Arbitrary<Literal> = fc.oneof(
  node(['null'], {}),
  node(['boolean'], { value: fc.boolean() }),
  node(['string'], { value: awkwardText }),
  node(['number'], { text: fc.constantFrom('0', '-1', '1.', '.50', '-1.5E-3', '2e9', '-9223372036854775808') }),
);

export const { type } = fc.letrec<{ type: WrittenType }>((tie) => ({
  type: fc.oneof(
    { maxDepth: 2 },
    fc.record({ kind: fc.constantFrom(...SIMPLE_TYPES.values()) }),
    fc.constant<WrittenType>({ kind: 'DECIMAL', digits: { precision: 10, scale: 2 } }),
    fc.record({ kind: fc.constant('NAMED'), name: nameOtherThan(...SIMPLE_TYPES.keys(), ...TYPE_CONSTRUCTORS) }),
    fc.record({ kind: fc.constant('ARRAY'), element: tie('type') }),
    fc.record({ kind: fc.constant('MAP'), key: tie('type'), value: tie('type') }),
    fc.record({
      kind: fc.constant('STRUCT'),
      fields: fc.uniqueArray(fc.record({ name: fc.oneof(awkwardText, bareWord), type: tie('type') }), {
        selector: (field) => field.name,
        maxLength: 3,
      }),
    }),
  ),
}));

export const { expression } = fc.letrec<{ expression: Expression }>((tie) => {
  const operand = tie('expression');
  const predicate = { operand, negated: fc.boolean() };
  const sides = { left: operand, right: operand };
  return {
    expression: fc.oneof(
      { maxDepth: 3, depthSize: 'medium' },
      fc.oneof(literal, node(['column'], { name }), node(['column'], { source: name, name: memberName })),
      node(['field'], { base: operand, name: memberName }),
      node(['subscript'], { base: operand, index: operand }),
      node(['negate', 'not'], { operand }),
      node(['arithmetic'], { operator: fc.constantFrom('+', '-', '*', '/', '%'), ...sides }),
      node(['comparison'], {
        operator: fc.constantFrom('=', '!=', '<', '<=', '>', '>=', 'IS DISTINCT FROM', 'IS NOT DISTINCT FROM'),
        ...sides,
      }),
      node(['logical'], { operator: fc.constantFrom('AND', 'OR'), operands: few(operand, 2) }),
      node(['isNull'], predicate),
      node(['between'], { ...predicate, low: operand, high: operand }),
      node(['in'], { ...predicate, list: few(operand, 1) }),
      node(['like'], { ...predicate, pattern: operand, escape: optional(awkwardText) }),
      node(['cast'], { operand, type }),
      node(['case'], {
        operand: optional(operand),
        branches: few(fc.record({ when: operand, result: operand }), 1),
        otherwise: optional(operand),
      }),
      node(['array'], { elements: few(operand, 0) }),
      node(['map'], { entries: few(fc.record({ key: operand, value: operand }), 0) }),
      node(['struct'], { fields: few(fc.record({ name, value: operand }), 0) }),
      node(['call'], {
        name: nameOtherThan('CAST', 'MAP', 'STRUCT'),
        args: few(fc.oneof(operand, node(['lambda'], { parameters: few(name, 1), body: operand })), 0),
      }),
    ),
  };
});
