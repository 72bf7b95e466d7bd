import { DAY_MS } from '../../../../shared/time.ts';
import { excerpt } from '../../../../shared/values/cast.ts';
import { ValueError } from '../../../../shared/values/value.ts';
import type { Found, Part, Reading } from './elements.ts';
import { patternOf } from './pattern.ts';
import { hasDateField, hasWholeDate, hasWholeTime, lenientDay, strictDay, timeOfDay } from './resolve.ts';
import { instantOf, zoneOf } from './zones.ts';

export { patternOf, zoneOf };

/** A Date's range, less the days on either side that are looked at for a zone's offset. */
const FURTHEST = 8.64e15 - 7 * DAY_MS;

function inCalendar(instant: number): number {
  if (Math.abs(instant) <= FURTHEST) return instant;
  throw new ValueError('The time is more than 270,000 years from 1970');
}

function format(instant: number, pattern: string, parts: readonly Part[], zoneId = 'UTC'): string {
  const [compiled, zone] = [patternOf(pattern), zoneOf(zoneId)];
  const lacking = compiled.lacking(parts);
  if (lacking) throw new ValueError(`The pattern "${excerpt(pattern)}" shows a ${lacking}, and a ${parts[0]} has none`);
  return compiled.print({ parts, instant, zone, clock: new Date(instant + zone.offsetAt(inCalendar(instant))) });
}

export function formatTimestamp(instant: number, pattern: string, zoneId?: string): string {
  return format(instant, pattern, ['date', 'time', 'zone'], zoneId);
}

export function formatDate(epochDay: number, pattern: string): string {
  return format(epochDay * DAY_MS, pattern, ['date']);
}

export function formatTime(time: number, pattern: string): string {
  return format(time, pattern, ['time']);
}

export function shiftZone(instant: number, from: string, to: string): number {
  return inCalendar(instant) + zoneOf(to).offsetAt(instant) - zoneOf(from).offsetAt(instant);
}

function parse(
  text: string,
  pattern: string,
  part: string,
  resolve: (found: Found) => number,
  lenient = false,
): number {
  const reading: Reading = { text, lenient, at: 0, found: {} };
  const fits = patternOf(pattern).read(reading, 0) && (lenient || reading.at === text.length);
  const value = fits ? resolve(reading.found) : Number.NaN;
  if (!Number.isNaN(value)) return value;
  const fault = fits ? `gives no valid ${part} by` : `departs at character ${reading.at + 1} from`;
  throw new ValueError(`"${excerpt(text)}" ${fault} the pattern "${excerpt(pattern)}"`);
}

/** An offset or a zone in the text comes before `zoneId`. */
export function parseTimestamp(text: string, pattern: string, zoneId = 'UTC'): number {
  const zone = zoneOf(zoneId);
  return parse(text, pattern, 'timestamp', (found) => {
    const wallClock = strictDay(found) * DAY_MS + timeOfDay(found);
    if (!(Math.abs(wallClock) <= FURTHEST)) return Number.NaN;
    return found.offset === undefined ? instantOf(wallClock, found.zone ?? zone) : wallClock - found.offset;
  });
}

export function parseTime(text: string, pattern: string): number {
  return parse(text, pattern, 'time of day', (found) =>
    hasWholeTime(found) && !hasDateField(found) ? timeOfDay(found) % DAY_MS : Number.NaN,
  );
}

export function parseDateStrictly(text: string, pattern: string): number {
  return parse(text, pattern, 'date', (found) =>
    hasWholeDate(found) ? strictDay(found) + Math.floor(timeOfDay(found) / DAY_MS) : Number.NaN,
  );
}

/** Ignores what follows the date, and refuses any time of day but midnight. */
export function parseDateLeniently(text: string, pattern: string): number {
  const resolve = (found: Found): number => (timeOfDay(found) === (found.offset ?? 0) ? lenientDay(found) : Number.NaN);
  return parse(text, pattern, 'date', resolve, true);
}
