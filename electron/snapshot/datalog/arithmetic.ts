import type { Decimal } from 'decimal.js';
import {
  addExact,
  compareExact,
  type Exact,
  fromDecimal,
  negateExact,
  toDecimal,
} from '../../../shared/values/exact.ts';
import { ValueError } from '../../../shared/values/value.ts';

const ENDING_DIGITS = 100;
const SIGNIFICANT_DIGITS = 16;
const LEAST_PLACES = 6;

export function nonZero(divisor: Exact): Exact {
  if (compareExact(divisor, 0) === 0) throw new ValueError('It divides by zero');
  return divisor;
}

/** Leaves a number whole if its digits end. */
export function shortened(value: Decimal): Exact {
  const digits = Math.max(SIGNIFICANT_DIGITS, value.e + 1 + LEAST_PLACES);
  return fromDecimal(value.sd() <= ENDING_DIGITS ? value : value.toSignificantDigits(digits));
}

export function divide(left: Exact, right: Exact): Exact {
  return shortened(toDecimal(left).div(toDecimal(nonZero(right))));
}

export function subtract(left: Exact, right: Exact): Exact {
  return addExact(left, negateExact(right));
}

export function sum(values: readonly Exact[]): Exact {
  return values.reduce(addExact, 0);
}
