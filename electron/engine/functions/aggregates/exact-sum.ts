import type { Decimal } from 'decimal.js';
import type { Accumulator } from '../../../../shared/ksql/check/functions.ts';
import {
  addExact,
  type Exact,
  fromDecimal,
  negateExact,
  POWERS_OF_TEN,
  SHORT_LIMIT,
  shortScale,
  toDecimal,
  wrap,
} from '../../../../shared/values/exact.ts';
import type { Value } from '../../../../shared/values/value.ts';

/**
 * Adds without rounding, so the order of the records cannot change the total. Amounts mostly share a scale, and are
 * counted as whole units of it (cents, say) at the cost of a plain addition.
 */
export class ExactSum implements Accumulator {
  private readonly bits: 32 | 64 | undefined;
  private units = 0;
  private unitsPerOne = 1;
  /** Whatever did not fit in `units`. */
  private rest: Decimal | undefined = undefined;

  /** With `bits`, the total wraps as ksqlDB's does. */
  constructor(bits?: 32 | 64) {
    this.bits = bits;
  }

  add(value: Value): void {
    if (value === null || (typeof value === 'number' && this.count(value))) return;
    const scale = shortScale(value as Exact);
    if (scale < 0) {
      this.setAside(value as Exact);
      return;
    }
    const counted = this.units / this.unitsPerOne;
    this.unitsPerOne = POWERS_OF_TEN[scale]!;
    this.units = 0;
    this.count(value as number);
    if (!this.count(counted)) this.setAside(counted);
  }

  remove(value: Value): void {
    if (value !== null) this.add(negateExact(value as Exact));
  }

  merge(later: this): void {
    this.add(later.result());
  }

  result(): Value {
    const counted = this.units / this.unitsPerOne;
    const total = this.rest ? addExact(counted, fromDecimal(this.rest)) : counted;
    return this.bits ? wrap(total, this.bits) : total;
  }

  private count(value: number): boolean {
    const units = Math.round(value * this.unitsPerOne);
    const total = this.units + units;
    if (units / this.unitsPerOne !== value || Math.abs(units) >= SHORT_LIMIT || Math.abs(total) >= SHORT_LIMIT)
      return false;
    this.units = total;
    return true;
  }

  private setAside(value: Exact): void {
    this.rest = this.rest ? this.rest.plus(toDecimal(value)) : toDecimal(value);
  }
}
