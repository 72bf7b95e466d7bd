import type { Accumulator, AggregateOverload, FunctionDeclaration } from '../../../../shared/ksql/check/functions.ts';
import type { Value } from '../../../../shared/values/value.ts';
import { aggregate } from '../declare.ts';

type Pair = readonly [x: number | null, y: number | null];

/** Sums the products of pairs' distances from their means, which keeps its digits where a sum of squares would not. */
class Moments implements Accumulator {
  count = 0;
  xx = 0;
  yy = 0;
  xy = 0;
  private sumX = 0;
  private sumY = 0;
  private readonly finish: (moments: Moments) => number;

  constructor(finish: (moments: Moments) => number) {
    this.finish = finish;
  }

  add(value: Value): void {
    this.take(value, 1);
  }

  remove(value: Value): void {
    this.take(value, -1);
  }

  merge(later: this): void {
    this.xx += later.xx;
    this.yy += later.yy;
    this.xy += later.xy;
    this.combine(later.count, later.sumX, later.sumY);
  }

  result(): Value {
    return this.finish(this);
  }

  /** A single number is paired with itself. */
  private take(value: Value, sign: 1 | -1): void {
    const [x, y] = (Array.isArray(value) ? value : [value, value]) as unknown as Pair;
    if (x !== null && y !== null) this.combine(sign, sign * x, sign * y);
  }

  /** Takes in, or with a negative count gives up, so many pairs with these sums. */
  private combine(count: number, sumX: number, sumY: number): void {
    const weight = this.count * count * (this.count + count);
    const [dx, dy] = [sumX * this.count - this.sumX * count, sumY * this.count - this.sumY * count];
    if (weight !== 0) {
      this.xx += (dx * dx) / weight;
      this.yy += (dy * dy) / weight;
      this.xy += (dx * dy) / weight;
    }
    this.count += count;
    this.sumX += sumX;
    this.sumY += sumY;
    // What rounding has left behind must not outlive the values.
    if (this.count < 2) this.xx = this.yy = this.xy = 0;
    if (this.count === 0) this.sumX = this.sumY = 0;
  }
}

function variance({ count, xx }: Moments): number {
  return count < 2 ? 0 : Math.max(0, xx) / (count - 1);
}

function statistic(finish: (moments: Moments) => number): AggregateOverload {
  return { bind: () => ({ retracts: true, ordered: true, structured: true, create: () => new Moments(finish) }) };
}

export const STATISTICS: readonly FunctionDeclaration[] = [
  aggregate(
    'CORRELATION',
    "Gives Pearson's coefficient for the pairs without a NULL, or NaN where either side never varies.",
    ['CORRELATION(n, -2 * n)', '-1'],
    {
      '(x DOUBLE, y DOUBLE) DOUBLE': statistic(({ xx, yy, xy }) => xy / Math.sqrt(xx * yy)),
    },
  ),
  aggregate(
    'STDDEV_SAMP',
    "Gives the sample variance, as ksqlDB's does despite its name; STDDEV_SAMPLE gives the deviation.",
    ['STDDEV_SAMP(n * 3)', '9'],
    {
      '(number DOUBLE) DOUBLE': statistic(variance),
    },
  ),
  aggregate(
    'STDDEV_SAMPLE',
    'Gives the sample standard deviation, or 0 for fewer than two numbers.',
    ['STDDEV_SAMPLE(n)', '1'],
    {
      '(number DOUBLE) DOUBLE': statistic((moments) => Math.sqrt(variance(moments))),
    },
  ),
];
