import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isMatch, summarize } from '../../shared/testbench.ts';
import { compareTopics } from './compare.ts';

const record = (value, more = {}) => ({ topic: 'OUT', key: 'null', value: String(value), ...more });
const pairOf = (expected, actual) => compareTopics([expected], [actual])[0].pairs[0];
const marked = (pieces) => pieces.filter(({ differs }) => differs).map(({ text }) => text);

describe('comparing records', () => {
  it.each([
    ['1.50', '1.5'],
    ['1e3', '1000'],
    ['0.3', '0.30000000000000004'],
    ['"12.50"', '12.50'],
    ['"\\u00e9"', '"é"'],
    ['{"b":1,"a":[null]}', '{"A":[null],"B":1}'],
  ])('takes %s for %s', (expected, actual) => {
    expect(pairOf(record(expected), record(actual)).differences).toEqual([]);
  });

  it.each([
    ['9007199254740993', '9007199254740992'],
    ['1', '1.000001'],
    ['1', '"1"'],
    ['1', 'true'],
    ['"null"', 'null'],
    ['{}', '[]'],
    ['{}', '{"A":null}'],
    ['{"A":1}', '{"a":1}'],
    ['{"a":1,"A":1}', '{"A":1,"B":1}'],
    ['[1,2]', '[2,1]'],
  ])('tells %s from %s', (expected, actual) => {
    expect(isMatch(pairOf(record(expected), record(actual)))).toBe(false);
  });

  it('names and marks only the fields that differ', () => {
    const pair = pairOf(record('{"id":1,"tags":["a","b"],"a b":2}'), record('{"ID":1,"TAGS":["a","c"],"NEW":3}'));
    expect(pair.differences).toEqual([
      { path: 'value.tags[2]', expected: '"b"', actual: '"c"' },
      { path: 'value["a b"]', expected: '2' },
      { path: 'value.NEW', actual: '3' },
    ]);
    expect(marked(pair.expected)).toEqual(['"b"', '"a b": 2']);
    expect(marked(pair.actual)).toEqual(['"c"', '"NEW": 3']);
  });

  it('compares the time and the window where they are stated, and no headers', () => {
    const actual = record(1, { timestamp: 5, window: { start: 0, end: 10 } });
    const paths = (more) => pairOf(record(1, more), actual).differences.map(({ path }) => path);
    expect(paths({})).toEqual([]);
    expect(paths({ timestamp: 6, window: { start: 0, end: 20 }, headers: [['a', null]] })).toEqual([
      'timestamp',
      'window.end',
    ]);
  });

  it('checks every topic when nothing is expected, and otherwise only those named', () => {
    const actual = [record(1, { topic: 'STEP' }), record(2)];
    expect(compareTopics([], actual).map(summarize)).toEqual(['1 unexpected', '1 unexpected']);
    expect(compareTopics([record(2)], actual).map(summarize)).toEqual(['1 as expected', '1 written, not checked']);
  });

  it.each([
    [[1, 2, 3, 4], [1, 3, 4], '3 as expected, 1 missing'],
    [[1, 2], [0, 1, 2], '2 as expected, 1 unexpected'],
    [[1, 2, 3], [1, 9, 3], '2 as expected, 1 different'],
    [[1, 2], [2, 1], '2 different'],
  ])('lines %j up with %j', (expected, actual, summary) => {
    expect(
      summarize(
        compareTopics(
          expected.map((each) => record(each)),
          actual.map((each) => record(each)),
        )[0],
      ),
    ).toBe(summary);
  });

  it('shows every record once and in order, and matches throughout only for equal lists', () => {
    const list = fc.array(fc.nat(2), { maxLength: 6 });
    const property = fc.property(list, list, (expected, actual) => {
      const pairs =
        compareTopics(
          expected.map((each) => record(each)),
          actual.map((each) => record(each)),
        )[0]?.pairs ?? [];
      const shown = (side) => pairs.filter((pair) => pair[side]).map((pair) => Number(pair[side].at(-1).text.at(-1)));
      expect([shown('expected'), shown('actual')]).toEqual([expected, actual]);
      expect(pairs.every(isMatch)).toBe(String(expected) === String(actual));
      expect(pairs.every((pair) => pair.expected || pair.actual)).toBe(true);
    });
    fc.assert(property, { seed: 7, numRuns: 1000 });
  });
});
