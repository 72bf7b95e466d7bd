import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../limits.ts';
import { parseStatement } from './parser.ts';
import { printStatement } from './printer.ts';
import { awkwardText } from './testing/trees.ts';
import { variablesAfter } from './variables.ts';

/** `#{v}` stands for a variable, which a linter would take for a slip in a plain string. */
const sql = (text) => text.replaceAll('#{', '${');
const parse = (text, value) => parseStatement(sql(text), undefined, new Map([['V', value]]));

describe('a variable', () => {
  it.each([
    ['#{v}', 'price', 'price'],
    ['t.#{V}', '"a b"', 't.`a b`'],
    ['eu_#{v}_#{v}', '1', 'eu_1_1'],
    ['`#{v}.x`', 'a`b', '`a``b.x`'],
    ['#{v}', '-1.50', '-1.50'],
    ['-#{v}', '-1', '1'],
    ['#{v}', 'true', 'TRUE'],
    ['#{v}', "'a' OR 'b'", "'a'' OR ''b'"],
    ["'<#{v}>'", "it's $& #{v}", "'<it''s $& #{v}>'"],
    ["'#{other} $#{v}'", 'x', "'#{other} #{v}'"],
    ['CAST(a AS #{v})', 'bigint', 'CAST(a AS BIGINT)'],
  ])('turns %s with %j into %s', (item, value, printed) => {
    expect(printStatement(parse(`SELECT ${item} FROM t`, sql(value)))).toBe(sql(`SELECT ${printed}\nFROM t;`));
  });

  it('leaves spans pointing into the text', () => {
    expect(parse('SELECT a FROM #{v} LIMIT 1', 'a_much_longer_name').from.span).toEqual({ start: 14, end: 18 });
  });

  it.each(['a, b', '1 OR 1', 'a -- ', '', '*', 'from', '`a` `b`', "'"])(
    'cannot stand bare with the value %j',
    (value) => {
      expect(() => parse('SELECT #{v} FROM t', value)).toThrow('is not one name, number or string');
    },
  );

  it('is never a keyword or an operator', () => {
    expect(() => parse('SELECT a FROM t AS u #{v} 1', 'LIMIT')).toThrow('found "LIMIT"');
    expect(() => parse('SELECT a #{v} FROM t', '-1')).toThrow('found "-1"');
  });

  it('stays text inside quotes, whatever it holds', () => {
    fc.assert(
      fc.property(awkwardText, (value) => {
        expect(parse("SELECT '#{v}' FROM `#{v}`", value)).toMatchObject({
          items: [{ expression: { value } }],
          from: { name: { text: value } },
        });
      }),
      { seed: 6, numRuns: 200 },
    );
  });

  it('must be defined to stand outside quotes', () => {
    expect(() => parse('SELECT #{price} FROM t', '1')).toThrow(
      expect.objectContaining({ message: 'The variable "price" is not defined.', span: { start: 7, end: 15 } }),
    );
  });

  it('cannot grow a statement without limit', () => {
    expect(() => parse("DEFINE v = '#{v}#{v}'", 'x'.repeat(LIMITS.queryLength.max))).toThrow('query length');
  });

  it('is set by DEFINE and removed by UNDEFINE', () => {
    const variables = ["DEFINE a = 'x'", "DEFINE b = '#{a}y'", 'SHOW VARIABLES', 'UNDEFINE A'].reduce(
      (known, text) => variablesAfter(parseStatement(sql(text), undefined, known), known),
      new Map(),
    );
    expect([...variables]).toEqual([['B', 'xy']]);
  });
});
