import type { Call, FunctionDeclaration, Implementation, Summary } from '../../../shared/ksql/check/functions.ts';
import { isInferred, type SqlType } from '../../../shared/types.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { compareExact, type Exact, negateExact, wrap } from '../../../shared/values/exact.ts';
import { isNull, ValueError } from '../../../shared/values/value.ts';
import { scalar } from './declare.ts';
import { checkingLiterals } from './literals.ts';

function absolute(type: SqlType): Implementation {
  if (type.kind === 'DOUBLE') return Math.abs;
  const size = (value: Exact): Exact => (compareExact(value, 0) < 0 ? negateExact(value) : value);
  if (type.kind === 'DECIMAL' || isInferred(type)) return size;
  return (value: Exact) => wrap(size(value), type.kind === 'INT' ? 32 : 64);
}

function ofDouble(
  name: string,
  description: string,
  example: Summary['example'],
  run: (value: number) => number,
): FunctionDeclaration {
  return scalar(name, description, example, { '(number DOUBLE) DOUBLE': run });
}

function radians(degrees: number): number {
  return degrees * (Math.PI / 180);
}

function earthRadius(unit: string): number {
  if (/^(km|kilomet(er|re)s?|\s*)$/i.test(unit)) return 6371;
  if (/^mi(les?)?$/i.test(unit)) return 3959;
  throw new ValueError(`"${excerpt(unit)}" is not a unit of distance. Use KM or MILES`);
}

type Degrees = number | null;

function geoDistance(lat1: Degrees, lon1: Degrees, lat2: Degrees, lon2: Degrees, unit?: string | null): number | null {
  if (isNull(lat1) || isNull(lon1) || isNull(lat2) || isNull(lon2)) return null;
  if (Math.abs(lat1) > 90 || Math.abs(lat2) > 90) throw new ValueError('A latitude must be from -90 to 90');
  if (Math.abs(lon1) > 180 || Math.abs(lon2) > 180) throw new ValueError('A longitude must be from -180 to 180');
  const haversine = (degrees: number): number => Math.sin(radians(degrees) / 2) ** 2;
  const share = haversine(lat2 - lat1) + haversine(lon2 - lon1) * Math.cos(radians(lat1)) * Math.cos(radians(lat2));
  // Rounding can carry the share of opposite points past 1.
  return 2 * Math.asin(Math.sqrt(Math.min(share, 1))) * earthRadius(unit ?? '');
}

export const NUMBER_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar('ABS', 'Drops the sign of a number.', ['ABS(-4)', '4'], {
    '(number NUMBER) number': { bind: (_: Call, result: SqlType) => absolute(result) },
  }),
  scalar('SIGN', 'Gives -1, 0 or 1 by the sign of a number.', ['SIGN(-0.5)', '-1'], {
    '(number NUMBER) INT': (value: Exact) => compareExact(value, 0),
  }),
  ofDouble('SQRT', 'Gives the square root.', ['SQRT(6.25)', '2.5'], Math.sqrt),
  ofDouble('CBRT', 'Gives the cube root.', ['CBRT(-27)', '-3'], Math.cbrt),
  ofDouble('EXP', 'Raises e to a power.', ['EXP(0)', '1'], Math.exp),
  ofDouble('LN', 'Gives the natural logarithm.', ['LN(1)', '0'], Math.log),
  scalar('LOG', 'Gives the logarithm to a base, and without one the natural logarithm.', ['LOG(2, 8)', '3'], {
    '(number DOUBLE) DOUBLE': Math.log,
    '(base DOUBLE, number DOUBLE) DOUBLE': (base: number, value: number) =>
      base <= 0 || base === 1 ? Number.NaN : Math.log(value) / Math.log(base),
  }),
  scalar('POWER', 'Raises a number to a power.', ['POWER(2, 10)', '1024'], {
    '(base DOUBLE, exponent DOUBLE) DOUBLE': Math.pow,
  }),
  scalar('PI', 'Gives π.', ['PI()', '3.141592653589793'], { '() DOUBLE': () => Math.PI }),
  scalar('RANDOM', 'Gives a random number from 0 up to 1.', ['RANDOM() < 1', 'true'], { '() DOUBLE': Math.random }),
  ofDouble('SIN', 'Gives the sine of an angle in radians.', ['SIN(PI() / 2)', '1'], Math.sin),
  ofDouble('COS', 'Gives the cosine of an angle in radians.', ['COS(PI())', '-1'], Math.cos),
  ofDouble('TAN', 'Gives the tangent of an angle in radians.', ['TAN(0)', '0'], Math.tan),
  ofDouble('COT', 'Gives the cotangent of an angle in radians.', ['ROUND(COT(1), 3)', '0.642'], (x) => 1 / Math.tan(x)),
  ofDouble('ASIN', 'Gives the angle of a sine, in radians.', ['DEGREES(ASIN(1))', '90'], Math.asin),
  ofDouble('ACOS', 'Gives the angle of a cosine, in radians.', ['DEGREES(ACOS(-1))', '180'], Math.acos),
  ofDouble('ATAN', 'Gives the angle of a tangent, in radians.', ['DEGREES(ATAN(1))', '45'], Math.atan),
  scalar('ATAN2', 'Gives the angle of the point (x, y), in radians.', ['DEGREES(ATAN2(1, -1))', '135'], {
    '(y DOUBLE, x DOUBLE) DOUBLE': Math.atan2,
  }),
  ofDouble('SINH', 'Gives the hyperbolic sine.', ['ROUND(SINH(1), 3)', '1.175'], Math.sinh),
  ofDouble('COSH', 'Gives the hyperbolic cosine.', ['ROUND(COSH(1), 3)', '1.543'], Math.cosh),
  ofDouble('TANH', 'Gives the hyperbolic tangent.', ['ROUND(TANH(1), 3)', '0.762'], Math.tanh),
  ofDouble('DEGREES', 'Turns radians into degrees.', ['DEGREES(PI())', '180'], (angle) => angle * (180 / Math.PI)),
  ofDouble('RADIANS', 'Turns degrees into radians.', ['RADIANS(180)', '3.141592653589793'], radians),
  scalar(
    'GEO_DISTANCE',
    "Measures the great circle between two points given in degrees, in 'KM' unless the unit is 'MILES'.",
    ['ROUND(GEO_DISTANCE(0, 0, 0, 90))', '10008'],
    {
      '(lat1 DOUBLE, lon1 DOUBLE, lat2 DOUBLE, lon2 DOUBLE, unit? STRING) DOUBLE': {
        ...checkingLiterals({ 4: earthRadius }, geoDistance),
        takesNulls: true,
      },
    },
  ),
];
