import { describe, expect, it } from 'vitest';
import { LIMITS } from '../limits.ts';
import { childrenOf } from './children.ts';
import { StatementGrammar } from './grammar/statements.ts';
import { parseExpression, parseStatement } from './parser.ts';
import { withoutSpans } from './testing/trees.ts';

const name = (text, quoted = false) => ({ text, quoted });
const column = (text) => ({ kind: 'column', name: name(text) });
const treeOf = (text) => withoutSpans(parseStatement(text));

it("passes Chevrotain's checks of the grammar", () => {
  expect(() => new StatementGrammar({ skipValidations: false })).not.toThrow();
});

describe('expressions', () => {
  it.each([
    ['a OR b AND NOT c = 1', 'a OR (b AND (NOT (c = 1)))'],
    ['a - b - c * d % e', '(a - b) - ((c * d) % e)'],
    ['a * b + c || d || e', 'CONCAT(CONCAT((a * b) + c, d), e)'],
    ['-a->b[1] * +2', '(-((a->b)[1])) * 2'],
    ['a BETWEEN 1 AND 2 + 3 AND b', '(a BETWEEN 1 AND (2 + 3)) AND b'],
    ['a <> b', 'a != b'],
    ['a -1', 'a - (1)'],
    ["decimal '-1.50' + DECIMAL '+7'", '-1.50 + 7.'],
    ['f(a, (x) => x OR b, (c))', 'f(a, x => (x OR b), c)'],
    ['count(*)', 'count()'],
    ['a /* x */ + -- y\n "b"', 'a + `b`'],
  ])('reads %s as %s', (text, explicit) => {
    expect(withoutSpans(parseExpression(text))).toEqual(withoutSpans(parseExpression(explicit)));
  });

  it.each([
    ['-9223372036854775808', { kind: 'number', text: '-9223372036854775808' }],
    ['1.500', { kind: 'number', text: '1.500' }],
    ['-(1)', { kind: 'negate', operand: { kind: 'number', text: '1' } }],
    ["'it''s \\'", { kind: 'string', value: "it's \\" }],
    ['`a``b`', { kind: 'column', name: name('a`b', true) }],
    ['t.from->select', { kind: 'field', base: { source: name('t'), name: name('from') }, name: name('select') }],
    ['a or b or c', { kind: 'logical', operator: 'OR', operands: ['a', 'b', 'c'].map(column) }],
    ["a not like b escape '!'", { kind: 'like', negated: true, pattern: column('b'), escape: '!' }],
    ['array[a][b]', { kind: 'subscript', base: { kind: 'array', elements: [column('a')] } }],
    ['map(a := b)', { kind: 'map', entries: [{ key: column('a'), value: column('b') }] }],
    ['struct(a := map)', { kind: 'struct', fields: [{ name: name('a'), value: column('map') }] }],
    ['f(days, (k, v) => k)', { args: [column('days'), { parameters: [name('k'), name('v')], body: column('k') }] }],
    ['a is not distinct from b', { kind: 'comparison', operator: 'IS NOT DISTINCT FROM' }],
    ['case when end then end else end end', { branches: [{ when: column('end') }], otherwise: column('end') }],
  ])('builds %s', (text, expected) => {
    expect(parseExpression(text)).toMatchObject(expected);
  });

  it('gives each node the text it came from', () => {
    const text = 'NOT (a + 1) * -2 > f(b)->c OR (d)';
    const texts = (node) => [text.slice(node.span.start, node.span.end), ...childrenOf(node).flatMap(texts)];
    expect(texts(parseExpression(text))).toEqual([
      ...[text, 'NOT (a + 1) * -2 > f(b)->c', '(a + 1) * -2 > f(b)->c', '(a + 1) * -2'],
      ...['a + 1', 'a', '1', '-2', 'f(b)->c', 'f(b)', 'b', 'd'],
    ]);
  });
});

describe('SELECT', () => {
  it('reads every clause', () => {
    const text = `select o.*, a b, c as d from orders o
      window w hopping (size 1 hour, advance by 5 Minutes, retention 2 day, grace period 0 milliseconds)
      where e group by f, g having h emit changes limit 0`;
    expect(treeOf(text)).toEqual({
      kind: 'select',
      items: [
        { kind: 'all', source: name('o') },
        { kind: 'single', expression: column('a'), alias: name('b') },
        { kind: 'single', expression: column('c'), alias: name('d') },
      ],
      from: { kind: 'source', name: name('orders'), alias: name('o') },
      window: {
        kind: 'hopping',
        size: { amount: 1, unit: 'HOURS' },
        advance: { amount: 5, unit: 'MINUTES' },
        retention: { amount: 2, unit: 'DAYS' },
        grace: { amount: 0, unit: 'MILLISECONDS' },
      },
      joins: [],
      partitionBy: [],
      where: column('e'),
      groupBy: [column('f'), column('g')],
      having: column('h'),
      emit: 'changes',
      limit: 0,
    });
  });

  it.each([
    ['(a, f(b, c))', 'a, f(b, c)'],
    ['(ARRAY[a, b])[1]', 'ARRAY[a, b][1]'],
    ['(a) * b, c', 'a * b, c'],
    ['(f(a, b)) * c', 'f(a, b) * c'],
  ])('reads the keys %s as %s', (keys, plain) => {
    const { groupBy } = treeOf(`SELECT * FROM t GROUP BY ${plain}`);
    expect(treeOf(`SELECT * FROM t GROUP BY ${keys} PARTITION BY ${keys}`)).toMatchObject({
      groupBy,
      partitionBy: groupBy,
    });
  });

  it('reads joins', () => {
    const text = `select a.b->c->* from a join b on p full outer join c d
      within (1 hour, 2 days) grace period 3 seconds on q emit final`;
    expect(treeOf(text)).toMatchObject({
      items: [{ kind: 'allFields', base: { kind: 'field', name: name('c') } }],
      joins: [
        { type: 'INNER', right: { name: name('b') }, on: column('p') },
        {
          type: 'FULL',
          right: { name: name('c'), alias: name('d') },
          within: { before: { amount: 1 }, after: { amount: 2 }, grace: { amount: 3 } },
          on: column('q'),
        },
      ],
      emit: 'final',
    });
  });

  it.each(
    'size time timestamp key value type end window count user order group limit left cast day on table source values 価格'.split(
      ' ',
    ),
  )('takes %s as a name', (word) => {
    const text = `SELECT ${word}, 1 ${word} FROM ${word} WHERE ${word} GROUP BY ${word} LIMIT 1`;
    expect(parseStatement(text)).toMatchObject({
      items: [{ expression: column(word) }, { alias: name(word) }],
      from: { name: name(word) },
      where: column(word),
      groupBy: [column(word)],
      limit: 1,
    });
  });

  it('counts spans from the start of the whole text', () => {
    expect(parseStatement('bad; SELECT a FROM t; worse', { start: 5, end: 21 })).toMatchObject({
      span: { start: 5, end: 20 },
      from: { span: { start: 19, end: 20 } },
    });
  });
});

describe('CREATE STREAM', () => {
  it('reads columns and properties', () => {
    const text = `create or replace stream if not exists s (key varchar key) with (timestamp='ts', 'a.b'=-1);`;
    expect(treeOf(text)).toEqual({
      kind: 'createSource',
      what: 'STREAM',
      readOnly: false,
      name: name('s'),
      orReplace: true,
      ifNotExists: true,
      columns: [{ name: name('key'), type: { kind: 'STRING' }, role: 'KEY' }],
      properties: [
        { name: name('timestamp'), value: { kind: 'string', value: 'ts' } },
        { name: name('a.b', true), value: { kind: 'number', text: '-1' } },
      ],
    });
  });

  it('needs neither', () => {
    expect(parseStatement('CREATE STREAM s')).toMatchObject({ columns: [], properties: [], orReplace: false });
  });

  const INT = { kind: 'INT' };
  it.each([
    ['integer', INT],
    ['VARCHAR(STRING)', { kind: 'STRING' }],
    ['VARCHAR(20)', { kind: 'STRING' }],
    ['INT ARRAY', { kind: 'ARRAY', element: INT }],
    ['ARRAY<address>', { element: { kind: 'NAMED', name: name('address') } }],
    ['DECIMAL(4, 4)', { kind: 'DECIMAL', digits: { precision: 4, scale: 4 } }],
    ['MAP<INT, ARRAY<INT>>', { kind: 'MAP', key: INT, value: { kind: 'ARRAY', element: INT } }],
    ['STRUCT<>', { kind: 'STRUCT', fields: [] }],
    ['STRUCT<id INT, `id` INT>', { kind: 'STRUCT', fields: ['ID', 'id'].map((name) => ({ name, type: INT })) }],
  ])('reads the type %s', (text, type) => {
    expect(parseStatement(`CREATE STREAM s (c ${text})`)).toMatchObject({ columns: [{ type }] });
  });
});

it.each([
  ['LIST ALL TOPICS EXTENDED', 'SHOW TOPICS'],
  ['DESCRIBE TABLES EXTENDED', 'SHOW TABLES'],
  ['DESCRIBE s EXTENDED', 'DESCRIBE s'],
  ['ALTER TABLE t ADD a INT', 'ALTER TABLE t ADD COLUMN a INT'],
  ['SELECT * FROM a INNER JOIN b ON c', 'SELECT * FROM a JOIN b ON c'],
  ['SELECT * FROM a RIGHT OUTER JOIN b ON c', 'SELECT * FROM a RIGHT JOIN b ON c'],
])('reads %s as %s', (text, plain) => {
  expect(treeOf(text)).toEqual(treeOf(plain));
});

describe('limits', () => {
  const { max } = LIMITS.expressionDepth;
  const nest = (open, close, times) => `${open.repeat(times)}a${close.repeat(times)}`;
  const shapes = [
    ['(', ')'],
    ['f(', ')'],
    ['NOT ', ''],
    ['- ', ''],
    ['a + ', ''],
    ['a || ', ''],
    ['', '->b'],
    ['a[', ']'],
    ['ARRAY[', ']'],
    ['STRUCT(b := ', ')'],
  ];

  it.each(shapes)('takes %j…%j up to the nesting limit and no further', (open, close) => {
    expect(() => parseExpression(nest(open, close, max - 1))).not.toThrow();
    expect(() => parseExpression(nest(open, close, max))).toThrow('limit on expression nesting');
  });

  it.each([...shapes, ['a OR a NOT BETWEEN 1 AND 1 + f(1, ', ')'], ['CASE WHEN a THEN ', ' END'], ['f(x => ', ')']])(
    'refuses %j…%j far past it, and parses on afterwards',
    (open, close) => {
      expect(() => parseExpression(nest(open, close, 10_000))).toThrow('limit on expression nesting');
      expect(parseExpression('(a)')).toMatchObject(column('a'));
    },
  );

  it('refuses a type nested too deeply', () => {
    expect(() => parseExpression(`CAST(a AS ${nest('ARRAY<', '>', 10_000)})`)).toThrow('nesting');
    expect(() => parseExpression(`CAST(a AS ${nest('', ' ARRAY', 10_000)})`)).toThrow('nesting');
  });

  it('takes long lists', () => {
    expect(childrenOf(parseExpression(nest('a = 1 OR ', '', 5_000)))).toHaveLength(5_001);
    expect(childrenOf(parseExpression(`a IN (${nest('1, ', '', 5_000)})`))).toHaveLength(5_002);
  });

  it('refuses a statement that is too long', () => {
    expect(() => parseStatement(`SELECT '${'x'.repeat(LIMITS.queryLength.max)}' FROM t`)).toThrow('query length');
  });
});
