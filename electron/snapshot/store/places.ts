/** What has been seen at a place. */
export const SEEN = {
  null: 1,
  boolean: 2,
  number: 4,
  text: 8,
  array: 16,
  object: 32,
  /** A number with an exponent. */
  exponent: 64,
  pastBigint: 128,
  /** A number that a double would alter. */
  pastDouble: 256,
  /** Half a surrogate pair, which JSON can spell and UTF-8 cannot. */
  brokenText: 512,
  /** Text that starts with a sign, as a year outside 0 to 9999 does. */
  signedText: 1024,
  /** An object that has a name twice. */
  repeats: 2048,
  /** In one object with a name that differs from its own only in case. */
  clash: 4096,
  /** Contents that have no places, past the limits below. */
  unexplored: 8192,
  /** In a member named as that of bytes, text that does not spell any. */
  notBase64: 16_384,
} as const;

/** All that a column's type depends on. */
export interface Measures {
  seen: number;
  /** The most digits before a number's point, and after it. */
  whole: number;
  scale: number;
  /** The bytes of the longest text. */
  longest: number;
}

/** A position in the records, such as `payment.status` or the elements of `items`. Its id is its index in their list. */
export interface Place extends Measures {
  readonly parent: number;
  /** `others` stands for all further names of an object that has too many. */
  readonly role: 'root' | 'field' | 'elements' | 'others';
  readonly name: string;
  /** Its values have columns of their own. Those of other places are read from the JSON of an ancestor. */
  readonly stored: boolean;
}

/** Bytes are written as an object with this one member. */
export const BYTES_MEMBER = '$base64';

export const VALUE = 0;
export const KEY = 1;

export const PLACE_LIMITS = { topFields: 2000, nestedFields: 200, nestedStored: 1000, all: 20_000, depth: 24 } as const;

export function newPlace(parent: number, role: Place['role'], name: string, stored: boolean): Place {
  return { parent, role, name, stored, seen: 0, whole: 0, scale: 0, longest: 0 };
}

export function rootPlaces(): Place[] {
  return [newPlace(-1, 'root', '', true), newPlace(-1, 'root', '', true)];
}

export function widen(target: Measures, other: Measures): void {
  target.seen |= other.seen;
  target.whole = Math.max(target.whole, other.whole);
  target.scale = Math.max(target.scale, other.scale);
  target.longest = Math.max(target.longest, other.longest);
}

/** A place's strings, without quotes or escapes. */
export function textColumn(place: number): string {
  return `t${place}`;
}

/** Most numbers have one of these counts of digits after their point. */
export const SCALES = [0, 1, 2, 3, 4] as const;

/** A place's short numbers of one scale, which DuckDB reads several times faster than text, and prints as they were written. */
export function numberColumn(place: number, scale: number): string {
  return `n${place}_${scale}`;
}

/** A place's other values, as written. */
export function jsonColumn(place: number): string {
  return `j${place}`;
}

/** Empty text where a place has an object. It spares a query of one field reading the whole object. */
export function objectColumn(place: number): string {
  return `o${place}`;
}
