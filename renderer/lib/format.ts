import { create } from 'zustand';
import { clockText } from '../../shared/time.ts';
import { counted } from '../../shared/wording.ts';

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

const LOCAL_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const useUtc = create<boolean>(() => false);

/** The IANA name of the zone of every time that the window shows or asks for. */
export function timeZone(): string {
  return useUtc.getState() ? 'UTC' : LOCAL_ZONE;
}

/** For what is memoized or drawn outside React. The rest of the window is drawn again when the zone changes. */
export function useTimeZone(): string {
  useUtc();
  return timeZone();
}

export function showTimesInUtc(utc: boolean): void {
  useUtc.setState(utc);
}

/** Of `2024-03-01T14:05:09`, which names no zone. */
export function parseTime(text: string): number {
  return Date.parse(useUtc.getState() ? `${text}Z` : text);
}

export function formatCompact(value: number): string {
  return compact.format(value);
}

const BYTE_UNITS = ['bytes', 'kB', 'MB', 'GB', 'TB'];

/** "1.25 MB" */
export function formatBytes(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.max(
    0,
    BYTE_UNITS.findLastIndex((_, each) => rounded >= 1000 ** each),
  );
  return power === 0 ? counted(bytes, 'byte') : `${rounded / 1000 ** power} ${BYTE_UNITS[power]}`;
}

/** `2024-03-01 14:05:09.120` in the window's zone. */
export function formatTime(epochMillis: number): string {
  return clockText(epochMillis, useUtc.getState());
}

/** Leaves off a fraction of zero, as on the bounds of most windows. */
export function formatShortTime(epochMillis: number, utc = useUtc.getState()): string {
  return clockText(epochMillis, utc).replace(/\.000$/, '');
}

const UNITS = [
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

/** In the largest unit that divides it: "15 minutes". */
export function formatDuration(millis: number): string {
  const [unit, size] = UNITS.find(([, size]) => millis % size === 0) ?? ['millisecond', 1];
  return counted(millis / size, unit);
}

/** "1.2 GB" */
export function formatSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

export const TIME_INPUT = { type: 'datetime-local', step: 1, max: '9999-12-31T23:59:59' };

/** As a `datetime-local` input holds it, to the second. */
export function inputTime(epochMillis: number): string {
  return formatTime(epochMillis).slice(0, 19).replace(' ', 'T');
}
