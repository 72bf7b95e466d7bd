import { findZone, offsetText, type Zone, zoneOf } from './zones.ts';

/** A zone, with its abbreviations in January and in July. Where two share one, text is read as the first. */
const ABBREVIATIONS: readonly (readonly [id: string, january: string, july?: string])[] = [
  ['UTC', 'UTC'],
  ['GMT', 'GMT'],
  ['America/St_Johns', 'NST', 'NDT'],
  ['America/Halifax', 'AST', 'ADT'],
  ['America/New_York', 'EST', 'EDT'],
  ['America/Chicago', 'CST', 'CDT'],
  ['America/Denver', 'MST', 'MDT'],
  ['America/Los_Angeles', 'PST', 'PDT'],
  ['America/Anchorage', 'AKST', 'AKDT'],
  ['Pacific/Honolulu', 'HST'],
  ['America/Sao_Paulo', 'BRT'],
  ['America/Argentina/Buenos_Aires', 'ART'],
  ['Europe/London', 'GMT', 'BST'],
  ['Europe/Lisbon', 'WET', 'WEST'],
  ['Europe/Paris', 'CET', 'CEST'],
  ['Europe/Bucharest', 'EET', 'EEST'],
  ['Europe/Moscow', 'MSK'],
  ['Africa/Lagos', 'WAT'],
  ['Africa/Maputo', 'CAT'],
  ['Africa/Nairobi', 'EAT'],
  ['Africa/Johannesburg', 'SAST'],
  ['Asia/Dubai', 'GST'],
  ['Asia/Karachi', 'PKT'],
  ['Asia/Kolkata', 'IST'],
  ['Asia/Jerusalem', 'IST', 'IDT'],
  ['Europe/Dublin', 'GMT', 'IST'],
  ['Asia/Bangkok', 'ICT'],
  ['Asia/Jakarta', 'WIB'],
  ['Asia/Singapore', 'SGT'],
  ['Asia/Hong_Kong', 'HKT'],
  ['Asia/Shanghai', 'CST'],
  ['Asia/Seoul', 'KST'],
  ['Asia/Tokyo', 'JST'],
  ['Australia/Perth', 'AWST'],
  ['Australia/Adelaide', 'ACDT', 'ACST'],
  ['Australia/Sydney', 'AEDT', 'AEST'],
  ['Pacific/Auckland', 'NZDT', 'NZST'],
];

interface ZoneName {
  readonly long: string;
  readonly short: string;
  readonly zone: Zone;
}

let zoneNames: readonly ZoneName[] | undefined;

/** Intl has every long name, but abbreviates only those of the locale's own country. */
function knownNames(): readonly ZoneName[] {
  zoneNames ??= ABBREVIATIONS.flatMap(([id, ...shorts]) => {
    const zone = zoneOf(id);
    return shorts.map((short, half) => ({ zone, short: short!, long: zone.nameAt(Date.UTC(2023, half * 6, 15)) }));
  });
  return zoneNames;
}

export function abbreviationAt(zone: Zone, instant: number): string {
  const name = zone.nameAt(instant);
  if (name === zone.id) return name;
  return knownNames().find(({ long }) => long === name)?.short ?? `GMT${offsetText(zone.offsetAt(instant))}`;
}

const ZONE_ID = /(?:UTC?|GMT)?[+-]\d\d:\d\d(?::\d\d)?|[A-Z]{1,20}(?:\/[\w+-]{1,20}){0,2}/iy;

/** The zone whose id stands in the text at a position, or whose name does, and the length of that. */
export function readZone(text: string, at: number, naming?: 'long' | 'short'): [Zone, number] | undefined {
  ZONE_ID.lastIndex = at;
  const id = ZONE_ID.exec(text)?.[0] ?? '';
  const upperId = id.toUpperCase();
  const named =
    naming &&
    knownNames().find(({ long, short }) =>
      naming === 'short' ? short === upperId : text.slice(at, at + long.length).toLowerCase() === long.toLowerCase(),
    );
  if (named) return [named.zone, named[naming].length];
  const zone = findZone(id) ?? findZone(upperId);
  return zone ? [zone, id.length] : undefined;
}
