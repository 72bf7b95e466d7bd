import type { Decimal } from 'decimal.js';
import type { Numeric, Scale } from '../../shared/calls/profiles.ts';
import { cellText } from '../../shared/cell.ts';
import { parseExact, toDecimal } from '../../shared/values/exact.ts';

const MOST_BARS = 30;
const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const TIME_STEPS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];

/** The first of 1, 2, 5, 10, 20… and their tenths that is no less. */
function roundUp(least: Decimal): Decimal {
  const power = toDecimal(10).pow(least.e);
  return power.times([1, 2, 5].find((factor) => power.times(factor).gte(least)) ?? 10);
}

function stepFor(least: Decimal, scale: Scale, isWhole: boolean): Decimal {
  if (scale === 'number') return isWhole && least.lt(1) ? toDecimal(1) : roundUp(least);
  const step = TIME_STEPS.find((each) => least.lte(each));
  return step === undefined ? roundUp(least.div(DAY)).times(DAY) : toDecimal(step);
}

/** Round bounds for bars that cover both. They are exact, so that ids which one double stands for still spread out. */
export function barEdges(least: Numeric, greatest: Numeric, scale: Scale, isWhole: boolean): Numeric[] | undefined {
  const [low, high] = [least, greatest].map((each) => parseExact(cellText(each)));
  if (low === undefined || high === undefined || toDecimal(low).eq(toDecimal(high))) return undefined;
  const step = stepFor(toDecimal(high).minus(toDecimal(low)).div(MOST_BARS), scale, isWhole);
  // The window shows epoch times in the local zone, so that is where hours and days begin.
  const shift = scale === 'epoch' ? (new Date(Number(low)).getTimezoneOffset() || 0) * MINUTE : 0;
  const first = toDecimal(low).minus(shift).div(step).floor().times(step).plus(shift);
  const bars = toDecimal(high).minus(first).div(step).floor().toNumber() + 1;
  return Array.from({ length: bars + 1 }, (_, at) => {
    const edge = first.plus(step.times(at));
    return edge.eq(edge.toNumber()) ? edge.toNumber() : { kind: 'number', text: edge.toFixed() };
  });
}
