const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
] as const;

/** "+340ms", "+2.5s", "+3h 12m". Clocks can go backwards, and links need not be in their targets' order. */
export function formatGap(millis: number): string {
  const sign = millis < 0 ? '−' : '+';
  const size = Math.abs(millis);
  const at = UNITS.findIndex(([, unit]) => size >= unit);
  const [larger, smaller] = [UNITS[at], UNITS[at + 1]];
  if (!larger || !smaller) return larger ? `${sign}${Math.floor(size / 100) / 10}s` : `${sign}${size}ms`;
  const rest = Math.floor((size % larger[1]) / smaller[1]);
  return `${sign}${Math.floor(size / larger[1])}${larger[0]}${rest > 0 ? ` ${rest}${smaller[0]}` : ''}`;
}
