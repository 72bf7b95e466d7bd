import { onDemand } from './on-demand.ts';

export const timePatterns = onDemand(() => import('./time/conversions.ts'));

export function loadTimePatterns(): Promise<void> {
  return timePatterns.load();
}

/** Gives epoch milliseconds, in UTC unless the text has a zone. A bad pattern or text throws ValueError. */
export function timestampParser(pattern: string): (text: string) => number {
  const { patternOf, parseTimestamp } = timePatterns.get();
  patternOf(pattern);
  return (text) => parseTimestamp(text, pattern);
}
