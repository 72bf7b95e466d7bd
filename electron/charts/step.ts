const MINUTE_MS = 60_000;
const LEAST_STEP_MS = 100;
/** Months differ by a tenth, and days by an hour. */
const NEIGHBOURLY = 1.5;

function commonDivisor(one: number, other: number): number {
  return other === 0 ? one : commonDivisor(other, one % other);
}

/** How far apart windows lie, where only their times say. `undefined` for times that fall anywhere, as records' do. */
export function stepOf(times: Float64Array, sizeMs: number | undefined): number | undefined {
  const distances = times.subarray(1).map((time, index) => time - (times[index] as number));
  const divisor = distances.reduce(commonDivisor, sizeMs ?? 0);
  if (sizeMs) return divisor;
  const least = distances.reduce((one, other) => Math.min(one, other), Number.POSITIVE_INFINITY);
  const neighbours = distances.filter((distance) => distance < least * NEIGHBOURLY).length;
  const isRegular = divisor >= MINUTE_MS || (divisor >= LEAST_STEP_MS && neighbours * 4 >= distances.length);
  return isRegular ? least : undefined;
}
