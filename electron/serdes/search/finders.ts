import type { Finder } from './byte-search.ts';
import { Sampler } from './sampler.ts';

/** So many of a batch's bytes tell what is rare in it. */
export const SURVEYED_BYTES = 32 * 1024;
/** Node spends about as long on each byte that could open a needle as a sampler does on this many samples. */
const SAMPLES_PER_OPENING = 10;
const MIN_PART = 4;
const MAX_PART = 7;
const MOST_SOUGHT = 32;

/** Any part of a text will do to rule records out, and a short one bounds the work at each place. */
export function soughtPart(text: string): string {
  return [...text].slice(-MOST_SOUGHT).join('');
}

/** Node finds fewer than eight bytes by their first one, with memchr, which nothing beats if that byte is rare. */
export function nativeFinder(needle: Buffer): Finder {
  return (bytes, from) => {
    const found = bytes.indexOf(needle, from);
    return found < 0 ? bytes.length : found;
  };
}

export function sampledFinder(needles: readonly Buffer[], fold = 0): Finder {
  const sampler = new Sampler(needles, fold);
  return (bytes, from) => sampler.find(bytes, from, bytes.length);
}

/** A part of `needle` that opens with a rare byte, and that such bytes hold only within the needle. */
function rarePart(needle: Buffer, surveyed: Buffer, counts: Uint32Array): Buffer | undefined {
  let best = 0;
  for (let at = 1; at + MIN_PART <= needle.length; at++) if (counts[needle[at]!]! < counts[needle[best]!]!) best = at;
  const part = needle.subarray(best, best + MAX_PART);
  const isSelective = surveyed.indexOf(part) === surveyed.indexOf(needle) + (surveyed.includes(needle) ? best : 0);
  const samples = surveyed.length / Math.max(1, needle.length - MIN_PART + 1);
  return isSelective && counts[needle[best]!]! * SAMPLES_PER_OPENING <= samples ? part : undefined;
}

/** Each finds its texts in the way that is quickest in such bytes, and may find more. */
export function textFinders(texts: readonly string[], typicalBytes: Buffer): Finder[] {
  const surveyed = typicalBytes.subarray(0, SURVEYED_BYTES);
  const counts = new Uint32Array(256);
  for (const byte of surveyed) counts[byte]!++;
  const finders: Finder[] = [];
  const others: Buffer[] = [];
  for (const needle of texts.map((text) => Buffer.from(text))) {
    const part = rarePart(needle, surveyed, counts);
    if (part) finders.push(nativeFinder(part));
    else others.push(needle);
  }
  return others.length > 0 ? [...finders, sampledFinder(others)] : finders;
}
