import fc from 'fast-check';
import type { ColumnDefinition, Duration, Select, Statement } from '../ast.ts';
import { LISTINGS, TIME_UNITS } from '../words.ts';
import { awkwardText, expression, few, literal, name, nameOtherThan, node, optional, span, type } from './trees.ts';

const duration: fc.Arbitrary<Duration> = fc.record({
  amount: fc.nat(3),
  unit: fc.constantFrom(...TIME_UNITS.values()),
  span,
});
const windowParts = { size: duration, retention: optional(duration), grace: optional(duration) };

const relation = node(['source'], { name, alias: optional(name) });

const join = node(['join'], {
  type: fc.constantFrom('INNER', 'LEFT', 'RIGHT', 'FULL'),
  right: relation,
  within: optional(fc.record({ before: duration, after: optional(duration), grace: optional(duration) })),
  on: expression,
});

const query: fc.Arbitrary<Select> = node(['select'], {
  items: few(
    fc.oneof(
      node(['all'], { source: optional(name) }),
      node(['allFields'], { base: expression }),
      node(['single'], { expression, alias: optional(name) }),
    ),
    1,
  ),
  from: relation,
  joins: few(join, 0),
  window: optional(
    fc.oneof(node(['tumbling', 'session'], windowParts), node(['hopping'], { ...windowParts, advance: duration })),
  ),
  where: optional(expression),
  groupBy: few(expression, 0),
  partitionBy: few(expression, 0),
  having: optional(expression),
  emit: optional(fc.constantFrom('changes', 'final')),
  limit: optional(fc.nat()),
});

const role: fc.Arbitrary<ColumnDefinition['role']> = optional(
  fc.oneof(fc.constantFrom('KEY', 'PRIMARY KEY', 'HEADERS'), fc.record({ header: awkwardText })),
);
const flag = fc.boolean();
const what = fc.constantFrom('STREAM', 'TABLE');
const properties = few(fc.record({ name, value: literal }), 0);
const create = { what, name, orReplace: flag, ifNotExists: flag, properties };
const withQuery = fc.oneof(
  query,
  node(['createAs'], { ...create, query }),
  node(['insertSelect'], { target: name, properties, query }),
);

export const statement: fc.Arbitrary<Statement> = fc.oneof(
  { arbitrary: withQuery, weight: 5 },
  node(['createSource'], { ...create, readOnly: flag, columns: few(fc.record({ name, type, role, span }), 0) }),
  node(['createType'], { name, ifNotExists: flag, type }),
  node(['insertValues'], { target: name, columns: few(name, 0), values: few(expression, 0) }),
  node(['alter'], { what, name, added: few(fc.record({ name, type, span }), 1) }),
  node(['drop'], { what, name, ifExists: flag, deleteTopic: flag }),
  node(['drop'], { what: fc.constant('TYPE'), name, ifExists: flag, deleteTopic: fc.constant(false) }),
  node(['show'], { what: fc.constantFrom(...LISTINGS) }),
  node(['describe'], { what: fc.constantFrom('SOURCE', 'FUNCTION'), name: nameOtherThan('STREAMS', 'TABLES') }),
  node(['explain'], { subject: fc.oneof(withQuery, name) }),
  node(['define'], { name: name.filter(({ quoted }) => !quoted), value: optional(awkwardText) }),
  node(['set'], { property: awkwardText, value: optional(awkwardText) }),
);
