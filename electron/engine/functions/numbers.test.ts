import { Decimal } from 'decimal.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FUNCTIONS } from './catalog.ts';
import { asServer, itFails, itGives, itRefuses } from './testing/tables.ts';

describe('rounding', () => {
  itGives([
    ['ROUND(CAST(-3.5 AS DOUBLE))', -3],
    ['ROUND(CAST(1e30 AS DOUBLE))', '#9223372036854775807'],
    ['ROUND(CAST(1.005 AS DOUBLE), 2)', 1.01],
    ['ROUND(CAST(-1.005 AS DOUBLE), 2)', -1],
    ['ROUND(CAST(1250 AS DOUBLE), -2)', 1300],
    ['ROUND(CAST(7.25 AS DECIMAL(5, 3)), 1)', '#7.300'],
    ['ROUND(CAST(99.5 AS DECIMAL(3, 1)))', 100],
    ['ROUND(CAST(0.5 AS DECIMAL(1, 1)))', 1],
    ['ROUND(n, 1)', 2.4, '{"n": 2.35}'],
    ['ROUND(n)', '#12345678901234567891', '{"n": 12345678901234567890.5}'],
    ['ROUND(n, 2000000000)', 2.35, '{"n": 2.35}'],
    ['ROUND(n, -2000000000)', 0, '{"n": 2.35}'],
    ['ROUND(n, NULL)', null],
    ['TRUNC(CAST(-8.99 AS DOUBLE))', -8],
    ['TRUNC(CAST(4.35 AS DOUBLE), 2)', 4.35],
    ['TRUNC(CAST(-86.79 AS DECIMAL(4, 2)), -1)', '#-80.00'],
    ['CEIL(CAST(9.1 AS DECIMAL(2, 1)))', '#10.0'],
    ['CEIL(n)', 0, '{"n": -0.5}'],
    ['FLOOR(n)', '#-10000000000000000001', '{"n": -10000000000000000000.01}'],
  ]);
  itFails([['ROUND(SQRT(-1), 2)', 'NaN has no decimal places']]);

  it.each([
    ['ROUND', Decimal.ROUND_HALF_CEIL],
    ['TRUNC', Decimal.ROUND_DOWN],
  ])('%s agrees with decimal arithmetic', (name, mode) => {
    const run = FUNCTIONS.get(name).overloads['(number NUMBER, places INT) number'].bind({}, { kind: 'DOUBLE' });
    const digits = fc.tuple(fc.integer({ min: -1e14, max: 1e14 }), fc.constantFrom('', '5', '9'), fc.nat(15));
    fc.assert(
      fc.property(digits, fc.nat(15), ([units, last, scale], places) => {
        const value = new Decimal(`${units}${last}e-${scale}`);
        expect(run(value.toNumber(), places)).toBe(value.toDecimalPlaces(places, mode).toNumber() + 0);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

describe('arithmetic functions', () => {
  itGives([
    ['ABS(CAST(-1.50 AS DECIMAL(3, 2)))', '#1.50'],
    ['ABS(n)', '#9223372036854775808', '{"n": -9223372036854775808}'],
    ['SIGN(n)', -1, '{"n": -1e-400}'],
    ['SIGN(0)', 0],
    ['LOG(EXP(2))', 2],
    ['LOG(1, 5)', Number.NaN],
    ['POWER(n, 0.5)', 3, '{"n": 9}'],
    ['COT(0)', Number.POSITIVE_INFINITY],
    ['RANDOM() = RANDOM()', false],
    ["ROUND(GEO_DISTANCE(0, 0, 0, 180, 'Miles'))", 12438],
    ['ROUND(GEO_DISTANCE(90, 0, -90, 0, NULL))', 20015],
    ['GEO_DISTANCE(NULL, 0, 0, 0)', null],
  ]);
  itFails([['GEO_DISTANCE(91, 0, 0, 0)', 'latitude']]);
  itRefuses([["GEO_DISTANCE(0, 0, 0, 0, 'feet')", 'not a unit of distance']]);

  it('leaves the least declared INT negative, as Java does', () => {
    const abs = asServer('ABS', ['INT']);
    expect([abs(-7), abs(-(2 ** 31))]).toEqual([7, -(2 ** 31)]);
  });
});

describe('GREATEST and LEAST', () => {
  itGives([
    ['GREATEST(1, 2.50, NULL)', 2.5],
    ['GREATEST(a, b)', '#9007199254740993', '{"a": 9007199254740992, "b": 9007199254740993}'],
    ['GREATEST(a, b)', 'b', '{"a": "Z", "b": "b"}'],
    ['GREATEST(SQRT(-1), 5)', Number.NaN],
    ['LEAST(SQRT(-1), 5)', 5],
    ["LEAST(FROM_DAYS(400), '1970-06-01')", '1970-06-01'],
    ['LEAST(NULL, NULL)', null],
  ]);
  itRefuses([["LEAST(1, 'a')", 'does not take']]);

  it('mixes numeric types on a server only with a DOUBLE', () => {
    expect(() => asServer('LEAST', ['INT', 'BIGINT'])).toThrow('CAST them to one type');
    expect(asServer('LEAST', ['INT', 'DOUBLE'])(3, 2.5)).toBe(2.5);
  });
});
