import { DAY_MS } from '../../../../shared/time.ts';
import { excerpt } from '../../../../shared/values/cast.ts';
import { ValueError } from '../../../../shared/values/value.ts';
import { memoized } from '../memo.ts';

export interface Zone {
  readonly id: string;
  /** Milliseconds ahead of UTC. */
  offsetAt(instant: number): number;
  /** Such as "Pacific Daylight Time". */
  nameAt(instant: number): string;
}

/** The sign, then two digits each for hours, minutes and seconds. */
export function offsetParts(offset: number): [string, string, string, string] {
  const clock = new Date(Math.abs(offset)).toISOString();
  return [offset < 0 ? '-' : '+', clock.slice(11, 13), clock.slice(14, 16), clock.slice(17, 19)];
}

/** Of a match whose groups are the sign, hours, minutes and seconds, each optional. NaN if there is no such offset. */
export function offsetOf([, sign, hours = '0', minutes = '0', seconds = '0']: readonly (string | undefined)[]): number {
  const size = ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
  if (Number(minutes) > 59 || Number(seconds) > 59 || size > DAY_MS * 0.75) return Number.NaN;
  return sign === '-' ? 0 - size : size;
}

/** Such as `+05:30`. */
export function offsetText(offset: number): string {
  const [sign, hours, minutes, seconds] = offsetParts(offset);
  return `${sign}${hours}:${minutes}${seconds === '00' ? '' : `:${seconds}`}`;
}

const FIXED_NAMES: Readonly<Record<string, string>> = { UTC: 'Coordinated Universal Time', GMT: 'Greenwich Mean Time' };

function fixedZone(prefix: string, offset: number): Zone {
  const id = offset === 0 ? prefix || 'Z' : prefix + offsetText(offset);
  return { id, offsetAt: () => offset, nameAt: () => FIXED_NAMES[id] ?? id };
}

/** Asking Intl takes microseconds, so an answer that holds at both ends of a day serves for all of it. */
function daily<Answer>(ask: (instant: number) => Answer): (instant: number) => Answer {
  const atStartOf = memoized((day: number) => ask(day * DAY_MS));
  return (instant) => {
    const day = Math.floor(instant / DAY_MS);
    const answer = atStartOf(day);
    return answer === atStartOf(day + 1) ? answer : ask(instant);
  };
}

function describer(timeZone: string, timeZoneName: 'long' | 'longOffset'): (instant: number) => string {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName });
  return (instant) => format.formatToParts(instant).find(({ type }) => type === 'timeZoneName')!.value;
}

const FIXED_ID = /^(?:UTC|GMT|UT)?(?:([+-])(\d\d?$|\d\d)(?::?(\d\d)(?::?(\d\d))?)?)?$/;
/** Intl would take BST for Bangladesh and IST for India. Java knows only these ids of three letters. */
const AMBIGUOUS_ID = /^(?!CET|EET|MET|WET|PRC|ROK|UCT)[A-Za-z]{3}$/;

function regionZone(id: string): Zone | undefined {
  try {
    const [offsetAt, nameAt] = [describer(id, 'longOffset'), describer(id, 'long')];
    return { id, offsetAt: daily((instant) => offsetOf(FIXED_ID.exec(offsetAt(instant))!)), nameAt: daily(nameAt) };
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** By the ids of Java's ZoneId; `null` for an unknown one. The rules are those that the runtime's Intl carries. */
export const findZone = memoized((id: string): Zone | null => {
  const fixed = id === '' ? null : FIXED_ID.exec(id === 'Z' ? '' : id);
  if (!fixed) return AMBIGUOUS_ID.test(id) ? null : (regionZone(id) ?? null);
  const offset = offsetOf(fixed);
  return Number.isNaN(offset) ? null : fixedZone(/^(UTC?|GMT)?/.exec(id)![0], offset);
});

const LONGEST_ID = 64;

export function zoneOf(id: string): Zone {
  const zone = id.length <= LONGEST_ID && findZone(id);
  if (zone) return zone;
  throw new ValueError(`"${excerpt(id)}" is not a time zone such as Europe/Paris, UTC or +05:30`);
}

/** When a zone's clocks show a time. Of a repeated hour it is the first, and a skipped hour counts as the next. */
export function instantOf(wallClock: number, zone: Zone): number {
  const before = zone.offsetAt(wallClock - DAY_MS);
  if (zone.offsetAt(wallClock - before) === before) return wallClock - before;
  const after = zone.offsetAt(wallClock + DAY_MS);
  return wallClock - (zone.offsetAt(wallClock - after) === after ? after : before);
}
