import type { Column } from './result.ts';

const COMBINES: Readonly<Record<string, Column['aggregate']>> = { COUNT: 'sum', SUM: 'sum', MIN: 'min', MAX: 'max' };

const NUMERIC_AGGREGATE =
  /^(COUNT|SUM|MIN|MAX|AVG|MEAN|MEDIAN|MODE|FIRST|LAST|ANY_VALUE|CORR(ELATION)?|\w+_(DISTINCT|BY_OFFSET)|(COUNT|STDDEV|VAR|QUANTILE|PERCENTILE|APPROX|ARG)(_\w+)?)$/i;

/** For SQL that Riffle does not check itself. It knows the common ones. */
export function isAggregateName(name: string): boolean {
  return NUMERIC_AGGREGATE.test(name);
}

/** Of a column that these aggregate functions make. `isBare` where it is one call, with nothing done to its value. */
export function aggregateOf(names: readonly string[], isBare: boolean): Column['aggregate'] {
  const combines = names.map((name) => COMBINES[name.toUpperCase()] ?? 'range');
  if (isBare || combines.length === 0) return combines[0];
  // A rounded sum still adds up, but a ratio of two does not.
  return combines.length === 1 && combines[0] === 'sum' ? 'unknown' : 'range';
}
