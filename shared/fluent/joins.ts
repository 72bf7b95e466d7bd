import { entryOf } from '../entry-of.ts';
import type { Identifier, Join, Relation } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { JOIN_FORM } from './advice.ts';
import { applyArrow } from './functions.ts';
import { durationOf } from './helpers.ts';
import { compare, expressionOf } from './scalars.ts';
import { nameOf } from './sources.ts';
import { argumentsOf, type Call, expectKind, optionsOf, type Query, type Row, type Value } from './values.ts';

const TYPES: Readonly<Record<string, Join['type']>> = {
  join: 'INNER',
  leftJoin: 'LEFT',
  rightJoin: 'RIGHT',
  fullJoin: 'FULL',
};

export function isJoin({ name }: Call): boolean {
  return Object.hasOwn(TYPES, name);
}

/** The right side of a join. */
export function joinedQuery(step: Call): Query {
  if (step.args.length < 2) throw invalid('A join takes a source, and the key of each side.', step.nameSpan, JOIN_FORM);
  const [source] = argumentsOf(step, 2, 5);
  if (source.kind !== 'query')
    return { kind: 'query', source: nameOf(source), pull: false, steps: [], span: source.span };
  if (!source.steps[0]) return source;
  const hint = "Put the step after the join, or join a stream made with createStream('name').as(…).";
  throw invalid('ksql joins a whole stream or table, with no steps of its own.', source.steps[0].nameSpan, hint);
}

/** Each source's initial, as `*` puts it before the names of its columns. One source alone needs none. */
export function aliasesFor(queries: readonly Query[]): Identifier[] {
  if (queries.length === 1) return [];
  const taken = new Set(queries.map(({ source }) => source.text.toUpperCase()));
  return queries.map(({ source: { text: name, span } }) => {
    const initial = /[a-z]/i.exec(name)?.[0].toLowerCase() ?? 's';
    let text = initial;
    for (let suffix = 2; taken.has(text.toUpperCase()); suffix++) text = initial + suffix;
    taken.add(text.toUpperCase());
    return { text, quoted: false, span };
  });
}

function withinOf(options: Value | undefined): Join['within'] {
  const { within, grace } = optionsOf(options, ['within', 'grace']);
  if (grace && !within) throw invalid('A grace period needs within.', grace.span, 'Add within: hours(1).');
  if (!within) return undefined;
  const [before, after, extra] = within.kind === 'list' ? within.elements : [within];
  if (!before || extra) throw invalid('within is one length of time, or two: [before, after].', within.span);
  return { before: durationOf(before), after: after && durationOf(after), grace: grace && durationOf(grace) };
}

/** Takes a function for each side's key, or one of both sides that gives the condition. */
export function readJoin(
  step: Call,
  left: readonly Value[],
  row: Row,
  right: Relation,
): { join: Join; rows: readonly Value[] } {
  const args = step.args.slice(1);
  const options = args.at(-1)?.kind === 'fields' ? args.pop() : undefined;
  const arrows = args.map((arg) => expectKind(arg, 'arrow'));
  const both = [...left, row];
  const [first, second] = arrows;
  const isCondition = first && first.parameters.length === both.length;
  const [result, extra] = arrows.slice(isCondition ? 1 : 2);
  if (!first || (!isCondition && !second) || extra) {
    const hint = `Write .${step.name}('customers', o => o.customerId, c => c.id, (o, c) => ({ … })).`;
    throw invalid('A join takes the key of each side, and may then take its result.', step.nameSpan, hint);
  }
  const span = { start: step.nameSpan.start, end: step.span.end };
  const condition =
    isCondition || !second
      ? applyArrow(first, both)
      : compare(applyArrow(first, left), '=', applyArrow(second, [row]), {
          start: first.span.start,
          end: second.span.end,
        });
  const on = expressionOf(condition);
  if (on.kind !== 'comparison' || on.operator !== '=') {
    throw invalid(
      'ksql joins on one === between the two sides.',
      on.span,
      'Put other conditions in a where after the join.',
    );
  }
  const join: Join = {
    kind: 'join',
    type: entryOf(TYPES, step.name) ?? 'INNER',
    right,
    within: withinOf(options),
    on,
    span,
  };
  return { join, rows: result ? [applyArrow(result, both)] : both };
}
