import { Decimal } from 'decimal.js';
import type { Call, FunctionDeclaration, ScalarOverload } from '../../../shared/ksql/check/functions.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { SqlType } from '../../../shared/types.ts';
import { converterFor } from '../../../shared/values/cast.ts';
import {
  type Exact,
  fromDecimal,
  isWhole,
  POWERS_OF_TEN,
  shortScale,
  toDecimal,
  toDouble,
} from '../../../shared/values/exact.ts';
import { ValueError } from '../../../shared/values/value.ts';
import { scalar, type Written } from './declare.ts';

const BIGINT: SqlType = { kind: 'BIGINT' };
const MOST_PLACES = LIMITS.decimalPrecision.max;

interface Direction {
  readonly ofDouble: (value: number) => number;
  readonly mode: Decimal.Rounding;
}

function toWhole(value: Exact, { ofDouble, mode }: Direction): Exact {
  if (typeof value === 'number') return ofDouble(value) + 0;
  return typeof value === 'bigint' ? value : fromDecimal(value.toDecimalPlaces(0, mode));
}

function toPlaces(value: Exact, places: number, { ofDouble, mode }: Direction): Exact {
  if (places >= 0 && isWhole(value)) return value;
  const scale = places < 0 ? -1 : shortScale(value);
  if (scale >= 0) {
    if (scale <= places) return value;
    // With up to 15 digits, no quotient is close enough to a half or a whole to be taken for one.
    const units = Math.round((value as number) * POWERS_OF_TEN[scale]!);
    return ofDouble(units / POWERS_OF_TEN[scale - places]!) / POWERS_OF_TEN[places]! + 0;
  }
  const step = toDecimal(10).pow(-Math.max(-MOST_PLACES, Math.min(places, MOST_PLACES)));
  return fromDecimal(toDecimal(value).toNearest(step, mode));
}

/** Rounding 9.9 up needs a digit more, which a ksqlDB server does not give it. */
function roundedType({ types: [type], asServer }: Call, keepsScale: boolean): SqlType {
  if (type?.kind === 'INT') return BIGINT;
  if (type?.kind !== 'DECIMAL' || !type.digits) return type!;
  const scale = keepsScale ? type.digits.scale : 0;
  const wholeDigits = type.digits.precision - type.digits.scale + (asServer ? 0 : 1);
  return { kind: 'DECIMAL', digits: { precision: Math.max(wholeDigits + scale, 1), scale } };
}

function keepingType(direction: Direction): Record<string, ScalarOverload> {
  return {
    '(number NUMBER) number': {
      returns: (call) => (call.types[0]!.kind === 'INT' ? call.types[0]! : roundedType(call, true)),
      bind: (_, { kind }) => (kind === 'DOUBLE' ? direction.ofDouble : (value: Exact) => toWhole(value, direction)),
    },
  };
}

function withPlaces(direction: Direction): Record<string, Written> {
  return {
    '(number NUMBER) number': {
      returns: (call) => (call.types[0]!.kind === 'DOUBLE' ? BIGINT : roundedType(call, false)),
      bind({ types: [type] }) {
        if (type!.kind !== 'DOUBLE') return (value: Exact) => toWhole(value, direction);
        const toBigint = converterFor(type!, BIGINT)!;
        return (value: number) => toBigint(direction.ofDouble(value));
      },
    },
    '(number NUMBER, places INT) number': {
      returns: (call) => roundedType(call, true),
      bind(_: Call, { kind }: SqlType) {
        if (kind !== 'DOUBLE') return (value: Exact, places: number) => toPlaces(value, places, direction);
        return (value: number, places: number) => {
          if (!Number.isFinite(value)) throw new ValueError(`${value} has no decimal places`);
          return toDouble(toPlaces(value, places, direction));
        };
      },
    },
  };
}

export const ROUNDING_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar(
    'CEIL',
    'Rounds up to a whole number.',
    ['CEIL(CAST(2.1 AS DOUBLE))', '3'],
    keepingType({ ofDouble: Math.ceil, mode: Decimal.ROUND_CEIL }),
  ),
  scalar(
    'FLOOR',
    'Rounds down to a whole number.',
    ['FLOOR(CAST(-2.1 AS DOUBLE))', '-3'],
    keepingType({ ofDouble: Math.floor, mode: Decimal.ROUND_FLOOR }),
  ),
  scalar(
    'ROUND',
    'Rounds to the nearest, and halves upward; a DOUBLE with no places given becomes a BIGINT.',
    ['ROUND(-2.5)', '-2'],
    withPlaces({ ofDouble: Math.round, mode: Decimal.ROUND_HALF_CEIL }),
  ),
  scalar(
    'TRUNC',
    'Rounds towards zero; a DOUBLE with no places given becomes a BIGINT.',
    ['TRUNC(1987, -2)', '1900'],
    withPlaces({ ofDouble: Math.trunc, mode: Decimal.ROUND_DOWN }),
  ),
];
