import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseExpression, parseStatement } from './parser.ts';
import { printExpression, printStatement, quoteIdentifier, selectAllFrom } from './printer.ts';
import { statement } from './testing/statements.ts';
import { awkwardText, expression, withoutSpans } from './testing/trees.ts';

describe('printExpression', () => {
  it.each([
    ['((a + b)) * (c)', '(a + b) * c'],
    ['(a - b) - (c - d)', 'a - b - (c - d)'],
    ['(a or b) and (not (c = 1))', '(a OR b) AND NOT c = 1'],
    ['(a and b) or ((c = d) is null)', 'a AND b OR (c = d) IS NULL'],
    ['-(-(a)) - (-1)', '- -a - -1'],
    ['(-a)->b[(1 + 1)]', '(-a)->b[1 + 1]'],
    ['f(array[1], (x) => map(x:=1), (k,v)=>struct(a:=k))', 'f(ARRAY[1], x => MAP(x := 1), (k, v) => STRUCT(a := k))'],
    ['(array)[1]', '(array)[1]'],
    ["count() || \"x\" || 'it''s'", "CONCAT(CONCAT(count(*), `x`), 'it''s')"],
    ['cast(a as struct<b varchar, `c` struct<>>)', 'CAST(a AS STRUCT<B STRING, `c` STRUCT< >>)'],
  ])('prints %s as %s', (text, printed) => {
    expect(printExpression(parseExpression(text))).toBe(printed);
  });

  it('keeps a name one name even when the tree calls it unquoted', () => {
    const span = { start: 0, end: 0 };
    expect(printExpression({ kind: 'column', name: { text: 'a` OR 1', quoted: false, span }, span })).toBe(
      '`a`` OR 1`',
    );
  });

  it('prints what parses to the same tree', () => {
    fc.assert(
      fc.property(expression, (tree) => {
        expect(withoutSpans(parseExpression(printExpression(tree)))).toEqual(withoutSpans(tree));
      }),
      { seed: 3, numRuns: 500 },
    );
  });
});

describe('printStatement', () => {
  it.each([
    'SELECT a, COUNT(*) AS n\nFROM t\nWINDOW TUMBLING (SIZE 1 MINUTE, GRACE PERIOD 5 SECONDS)\nGROUP BY a\nLIMIT 0;',
    "CREATE STREAM s (\n  id INT KEY,\n  b BYTES\n)\nWITH (kafka_topic='t', partitions=1);",
    'CREATE TABLE c AS\nSELECT a.b->*\nFROM a\nLEFT JOIN b WITHIN (1 DAY, 2 DAYS) ON x = y\nWINDOW SESSION (1 HOUR)\nEMIT FINAL;',
    "INSERT INTO s (a, b)\nVALUES (1, 'x');",
  ])('lays out %j', (text) => {
    expect(printStatement(parseStatement(text.replaceAll('\n', ' ')))).toBe(text);
  });

  it('prints what parses to the same tree', () => {
    fc.assert(
      fc.property(statement, (tree) => {
        expect(withoutSpans(parseStatement(printStatement(tree)))).toEqual(withoutSpans(tree));
      }),
      { seed: 4, numRuns: 600 },
    );
  });
});

describe('quoteIdentifier', () => {
  it.each(['orders', 'userId', 'größe', 'size', '_x1'])('leaves %s bare', (name) => {
    expect(quoteIdentifier(name)).toBe(name);
  });

  it.each(['page-views', 'a.b', 'From', '1st', '', ' a', 'array'])('backquotes %j', (name) => {
    expect(quoteIdentifier(name)).toBe(`\`${name}\``);
  });

  it('keeps any topic name as text', () => {
    fc.assert(
      fc.property(fc.oneof(awkwardText, fc.string({ unit: 'binary' })), (topic) => {
        expect(parseStatement(selectAllFrom(topic))).toMatchObject({
          from: { name: { text: topic } },
          emit: 'changes',
        });
      }),
      { seed: 5, numRuns: 300 },
    );
  });
});
