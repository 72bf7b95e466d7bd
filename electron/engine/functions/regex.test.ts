import { Script } from 'node:vm';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { rowsOf } from '../testing/query.ts';
import { asServer, itFails, itGives, itRefuses } from './testing/tables.ts';

describe('regular expressions', () => {
  itGives([
    ["REGEXP_EXTRACT('(a)|(b)', 'b', 1)", null],
    ["REGEXP_EXTRACT('a', 'a', 1)", null],
    ["REGEXP_EXTRACT('(?i)\\p{Alpha}+', '12 aB3')", 'aB'],
    ["REGEXP_EXTRACT('[\\p{Digit}\\u00e9]+', 'x1é2y')", '1é2'],
    ["REGEXP_EXTRACT('\\ud83d\\ude00', 'a😀')", '😀'],
    ["REGEXP_EXTRACT('(?<=id=)\\d+', 'n=1 id=23')", '23'],
    ["REGEXP_EXTRACT('\\Q(?=[\\E[(?=+]+', 'a(?=[+=')", '(?=[+='],
    ["REGEXP_EXTRACT('(a+)+$', RPAD('', 5000, 'a') + 'b')", null],
    ["REGEXP_EXTRACT_ALL('(\\w)=(\\d)?', 'a=1 b=', 2)", '#["1",null]'],
    ["REGEXP_EXTRACT_ALL('a', 'a', 1)", null],
    ["REGEXP_REPLACE('a1', '(?<d>\\d)', '\\$$" + "{d}$0')", 'a$11'],
    ["REGEXP_REPLACE('bab', 'a*', '-')", '-b--b-'],
    ["REGEXP_SPLIT_TO_ARRAY(',a,,', ',')", '#["","a","",""]'],
    ["REGEXP_SPLIT_TO_ARRAY('a,b,', ',*')", '#["a","","b"]'],
    ["REGEXP_SPLIT_TO_ARRAY('a b', '\\b')", '#["a"," ","b"]'],
    ["REGEXP_SPLIT_TO_ARRAY('ab', '')", '#["a","b"]'],
  ]);
  itFails([
    ["REGEXP_EXTRACT(s, 'a')", 'missing closing )', '{"s": "("}'],
    ["REGEXP_EXTRACT(RPAD('', 10001, 'a'), 'a')", 'limit on pattern length'],
    ["REGEXP_REPLACE('a', 'a', '$1')", 'number of groups'],
    ["REGEXP_REPLACE(RPAD('', 5000, 'a'), '.+', RPAD('', 10000, '$0'))", 'limit on padded or replaced text'],
  ]);
  itRefuses([
    ["REGEXP_EXTRACT('a(?!b)', 'a')", 'a look-ahead'],
    ["REGEXP_EXTRACT('(a)\\1', 'a')", 'a back-reference'],
    ["REGEXP_EXTRACT('a*+', 'a')", 'possessive'],
    ["REGEXP_EXTRACT('[a-z&&[^b]]', 'a')", 'a class within a class'],
  ]);

  it('leaves a bad literal to each record on a server', () => {
    expect(asServer('REGEXP_EXTRACT', [], ['('])).toBeTypeOf('function');
  });
});

it('starts no watchdog for every match in 100 KB of ordinary text', async () => {
  const watchdog = vi.spyOn(Script.prototype, 'runInContext');
  onTestFinished(() => watchdog.mockRestore());
  const text = `SELECT LEN(REGEXP_REPLACE(s, '\\d+', '')), ARRAY_LENGTH(REGEXP_EXTRACT_ALL('\\d+', s)),
    ARRAY_LENGTH(REGEXP_SPLIT_TO_ARRAY(s, '\\d+')) FROM t;`;
  expect(await rowsOf(text, [`{"s":"${'order 123 '.repeat(10_000)}"}`])).toEqual([[70_000, 10_000, 10_001]]);
  expect(watchdog).not.toHaveBeenCalled();
});
