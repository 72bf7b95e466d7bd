import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkExpression } from '../../../../shared/ksql/check/expressions.ts';
import { type Aggregate, constant } from '../../../../shared/ksql/check/typed.ts';
import { parseExpression } from '../../../../shared/ksql/parser.ts';
import { compile } from '../../compile.ts';
import { FUNCTIONS } from '../catalog.ts';

/** An aggregate over one INT column, whatever its name. */
function aggregateOf(text, asServer = false) {
  const column = (_name, _source, span) => ({ ...constant(null, { kind: 'INT' }, span), kind: 'field' });
  const names = { infers: false, asServer, column, type: (written) => written };
  const call = checkExpression(parseExpression(text), names, FUNCTIONS) as Aggregate;
  const read = ({ kind }) => (kind === 'field' ? (value) => value : undefined);
  const argument = call.args[0] ? compile(call.args[0], { read, onFailure() {} }) : () => null;
  const meter = { bytes: 0 };
  const fed = (values) => {
    const accumulator = call.create(meter);
    for (const value of values) accumulator.add(argument(value));
    return accumulator;
  };
  return { call, meter, argument, fed };
}

const rounded = (result) => (typeof result === 'number' ? Math.round(result * 1e6) / 1e6 + 0 : result);
const values = fc.array(fc.option(fc.integer({ min: -5, max: 5 })), { maxLength: 8 });
const SEEDED = { seed: 1, numRuns: 200 };

const RETRACTING = [
  'ATTR(n)',
  'AVG(n)',
  'COLLECT_LIST(n)',
  'COUNT(*)',
  'COUNT(n)',
  'HISTOGRAM(CAST(n AS STRING))',
  'STDDEV_SAMP(n)',
  'SUM(n)',
  'SUM(n * 0.1)',
  'SUM(n * 5e-1)',
  'SUM_LIST(ARRAY[n, 2])',
];
const OTHERS = [
  'COLLECT_SET(n)',
  'COUNT_DISTINCT(n)',
  'EARLIEST_BY_OFFSET(n, 3, false)',
  'LATEST_BY_OFFSET(n, 3)',
  'LATEST_BY_OFFSET(n, false)',
  'MAX(n)',
  'MIN(n)',
  'TOPK(n % 2, n, 3)',
  'TOPKDISTINCT(n, 3)',
];

describe.each([...RETRACTING, ...OTHERS])('%s', (text) => {
  it('merges two sessions into what one would have made, in result and in size', () => {
    const property = fc.property(values, values, (earlier, later) => {
      const [parts, whole] = [aggregateOf(text), aggregateOf(text)];
      const merged = parts.fed(earlier);
      merged.merge(parts.fed(later));
      expect(rounded(merged.result())).toEqual(rounded(whole.fed([...earlier, ...later]).result()));
      expect(parts.meter).toEqual(whole.meter);
    });
    fc.assert(property, SEEDED);
  });

  it('says whether it can run over a table', () => {
    expect(aggregateOf(text).call.retracts ?? false).toBe(RETRACTING.includes(text));
  });
});

it.each(RETRACTING)('%s takes values back as if they had never come', (text) => {
  const property = fc.property(values, values, (kept, passing) => {
    const [changed, plain] = [aggregateOf(text), aggregateOf(text)];
    const accumulator = changed.fed([...kept, ...passing]);
    for (const value of passing) accumulator.remove(changed.argument(value));
    expect(rounded(accumulator.result())).toEqual(rounded(plain.fed(kept).result()));
    expect(changed.meter).toEqual(plain.meter);
  });
  fc.assert(property, SEEDED);
});

it.each([...RETRACTING, ...OTHERS].filter((text) => !aggregateOf(text).call.ordered))('%s ignores order', (text) => {
  const shown = (result) => (result instanceof Map ? [...result] : result);
  const property = fc.property(values, (given) => {
    const { fed } = aggregateOf(text);
    expect(shown(fed(given.toReversed()).result())).toEqual(shown(fed(given).result()));
  });
  fc.assert(property, SEEDED);
});

it('keeps the order of arrival when sessions merge', () => {
  const { fed } = aggregateOf('LATEST_BY_OFFSET(n, 2)');
  const later = fed([1]);
  const earlier = fed([2]);
  earlier.merge(later);
  expect(earlier.result()).toEqual([1, 2]);
});

it('keeps its digits where the numbers are large and close', () => {
  const large = [1, 2, 3].map((step) => 2_000_000_000 + step);
  expect(aggregateOf('STDDEV_SAMPLE(n)').fed(large).result()).toBe(1);
  expect(aggregateOf('CORRELATION(n, -n)').fed(large).result()).toBe(-1);
});

it('gives NULL as the mean of nothing, where a server gives 0', () => {
  expect([false, true].map((asServer) => aggregateOf('AVG(n)', asServer).fed([null]).result())).toEqual([null, 0]);
});
