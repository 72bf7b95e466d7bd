import { type Cell, cellText } from '../../shared/cell.ts';
import { eventTimeOf } from '../../shared/values/event-time.ts';

/** How a field holds event time: as text of a Java pattern, or as a count of which so many make a second. */
export type TimeEncoding =
  | { readonly kind: 'text'; readonly pattern: string; readonly hasZone: boolean }
  | { readonly kind: 'count'; readonly perSecond: number };

const ISO_PARTS = /^\d{4}-\d\d-\d\d(?:([T ])\d\d:\d\d(:\d\d)?(?:\.(\d{1,9}))?(Z|[+-]\d\d(?::?\d\d)?)?)?$/;
const EVERY_FRACTION = Array.from({ length: 9 }, (_, fewer) => `.${'S'.repeat(9 - fewer)}`);

/** One part as it always is, or else each of its forms as an optional section, longest first. */
function partOf(forms: readonly string[], whenVarying?: readonly string[]): string {
  const distinct = [...new Set(forms)].sort((a, b) => b.length - a.length);
  if (distinct.length === 1) return distinct.join();
  return (whenVarying ?? distinct).flatMap((form) => (form ? `[${form}]` : [])).join('');
}

function zoneLetters(zone = ''): string {
  return zone === '' ? '' : zone.length === 3 ? 'X' : zone.length === 5 ? 'XX' : 'XXX';
}

function patternOf(texts: readonly string[]): TimeEncoding | undefined {
  const matches = texts.flatMap((text) => {
    const match = ISO_PARTS.exec(text);
    return match ? [match] : [];
  });
  const separators = new Set(matches.map(([, separator]) => separator));
  if (matches.length < texts.length || separators.size !== 1) return undefined;
  const [separator] = separators;
  if (!separator) return { kind: 'text', pattern: 'yyyy-MM-dd', hasZone: false };
  const seconds = partOf(matches.map((match) => (match[2] ? ':ss' : '')));
  // Writers that vary in the length of a fraction trim its zeros, so any length may come.
  const fraction = partOf(
    matches.map((match) => (match[3] ? `.${'S'.repeat(match[3].length)}` : '')),
    EVERY_FRACTION,
  );
  const zone = partOf(matches.map((match) => zoneLetters(match[4])));
  const pattern = `yyyy-MM-dd${separator === 'T' ? "'T'" : ' '}HH:mm${seconds}${fraction}${zone}`;
  return { kind: 'text', pattern, hasZone: matches.every((match) => match[4]) };
}

/** The one way in which all the sampled times are written, if there is one. Values that are no times have no say. */
export function timeEncodingOf(cells: readonly NonNullable<Cell>[]): TimeEncoding | undefined {
  const times = cells.filter((cell) => !Number.isNaN(eventTimeOf(cell)));
  if (times.some((cell) => Number.isNaN(Number(cellText(cell))))) return patternOf(times.map(cellText));
  const units = new Set(
    times
      .filter((cell) => eventTimeOf(cell) > 0)
      .map((cell) => 1000 ** Math.round(Math.log10(Number(cellText(cell)) / eventTimeOf(cell)) / 3 + 1)),
  );
  const [perSecond = 1000] = units;
  return times.length > 0 && units.size <= 1 ? { kind: 'count', perSecond } : undefined;
}
