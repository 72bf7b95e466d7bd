import { type Exact, multiplyExact, toDecimal } from '../../../shared/values/exact.ts';
import { divide, shortened, subtract, sum } from './arithmetic.ts';
import { compare, type Datum, exactOf, fromExact, identityOf, vector } from './values.ts';

/** There is at least one value. `count` is the 3 of `(max 3 ?x)`. */
type Aggregate = (values: Datum[], count?: number) => Datum;

function distinct(values: readonly Datum[]): Datum[] {
  return [...new Map(values.map((value) => [identityOf(value), value])).values()];
}

function mean(values: readonly Datum[]): Datum {
  return fromExact(divide(sum(values.map(exactOf)), values.length));
}

function median(values: Datum[]): Datum {
  const middle = (values.sort(compare).length - 1) / 2;
  for (const value of values) exactOf(value);
  return Number.isInteger(middle) ? (values[middle] as Datum) : mean(values.slice(middle - 0.5, middle + 1.5));
}

/** Of the population, times the square of its size, which takes no division. */
function spread(values: readonly Datum[]): Exact {
  const numbers = values.map(exactOf);
  const [total, squares] = [sum(numbers), sum(numbers.map((each) => multiplyExact(each, each)))];
  return subtract(multiplyExact(squares, values.length), multiplyExact(total, total));
}

function extreme(direction: 1 | -1): Aggregate {
  return (values, count) =>
    count === undefined
      ? values.reduce((best, value) => (compare(value, best) * direction > 0 ? value : best))
      : vector(values.sort((one, other) => compare(other, one) * direction).slice(0, count));
}

export const AGGREGATES: ReadonlyMap<string, Aggregate> = new Map<string, Aggregate>([
  ['count', (values) => values.length],
  ['count-distinct', (values) => distinct(values).length],
  ['distinct', (values) => vector(distinct(values).sort(compare))],
  ['min', extreme(-1)],
  ['max', extreme(1)],
  ['sum', (values) => fromExact(sum(values.map(exactOf)))],
  ['avg', mean],
  ['median', median],
  ['variance', (values) => fromExact(divide(spread(values), values.length ** 2))],
  ['stddev', (values) => fromExact(shortened(toDecimal(spread(values)).sqrt().div(values.length)))],
]);
