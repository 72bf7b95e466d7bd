import type { Finder } from './byte-search.ts';
import { nativeFinder } from './finders.ts';
import { Sampler } from './sampler.ts';

const ESCAPE_BYTES = 6;
const CASE_BIT = 0x20;
const LEAST_STRETCH = 8;
/** Escapes that lie closer than this come thick. */
const THICK_BYTES = 512;

function escaped(character: string): string {
  return character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Of its first half, for a surrogate pair. Hex digits may be in either case, each by itself. */
function escapesOf(character: string): string[] {
  return [...escaped(character).slice(2, ESCAPE_BYTES)].reduce(
    (openings, digit) => openings.flatMap((opening) => [opening + digit, opening + digit.toUpperCase()]),
    ['\\u'],
  );
}

/** Finds where a `\u` escape of these characters starts. Most JSON has no escapes, so only what follows one is sampled. */
export function escapeFinder(characters: Iterable<string>): Finder {
  const escapes = new Set([...characters].flatMap(escapesOf));
  const sampler = new Sampler([...escapes].map((each) => Buffer.from(each)));
  const nextEscape = nativeFinder(Buffer.from('\\u'));
  return (bytes, from) => {
    for (let at = from, stretch = LEAST_STRETCH; ; ) {
      const start = nextEscape(bytes, at);
      if (start === bytes.length) return start;
      // Where escapes come thick, a call into Node for each would cost more than sampling.
      stretch = start - at < THICK_BYTES ? stretch * 2 : LEAST_STRETCH;
      at = Math.min(start + stretch, bytes.length);
      const found = sampler.find(bytes, start, at);
      if (found < bytes.length) return found;
    }
  };
}

/** The ways to write one character of a text. */
interface Spellings {
  readonly plain: readonly Buffer[];
  readonly escaped: readonly Buffer[];
}

/** The length of the one that starts at `at`, or with `backwards` ends there, or else zero. */
function lengthAt(spellings: readonly Buffer[], bytes: Buffer, at: number, fold: number, backwards = false): number {
  for (const spelling of spellings) {
    const start = backwards ? at - spelling.length : at;
    let index = spelling.length - 1;
    while (index >= 0 && ((bytes[start + index] ?? 0) | fold) === (spelling[index]! | fold)) index--;
    if (index < 0) return spelling.length;
  }
  return 0;
}

/** Whether the text lies there, with its character at `place` as its first escape. */
function liesAround(text: readonly Spellings[], place: number, bytes: Buffer, escapeAt: number): boolean {
  for (let index = place - 1, at = escapeAt; index >= 0; index--) {
    const length = lengthAt(text[index]!.plain, bytes, at, 0, true);
    if (length === 0) return false;
    at -= length;
  }
  for (let index = place, at = escapeAt; index < text.length; index++) {
    const length = lengthAt(text[index]!.escaped, bytes, at, CASE_BIT) || lengthAt(text[index]!.plain, bytes, at, 0);
    if (length === 0) return false;
    at += length;
  }
  return true;
}

/** The four hex digits of the escape that starts there, whatever their case. */
function digitsAt(bytes: Buffer, at: number): number {
  return bytes.readInt32LE(at + 2) | 0x20202020;
}

/** Finds these texts where any of their characters is a `\u` escape. `formsOf` gives those that count as each. */
export function escapedTextFinder(
  texts: readonly string[],
  formsOf: (character: string) => readonly string[] = (character) => [character],
): Finder {
  const forms = new Map(Array.from(new Set(texts.join('')), (character) => [character, formsOf(character)]));
  const places = new Map<number, { text: readonly Spellings[]; place: number }[]>();
  for (const characters of texts.map((each) => [...each])) {
    const text = characters.map((character) => ({
      plain: forms.get(character)!.map((form) => Buffer.from(form)),
      escaped: forms.get(character)!.map((form) => Buffer.from(escaped(form))),
    }));
    for (const [place, spellings] of text.entries()) {
      for (const digits of spellings.escaped.map((each) => digitsAt(each, 0))) {
        if (!places.has(digits)) places.set(digits, []);
        places.get(digits)!.push({ text, place });
      }
    }
  }
  const nextEscape = escapeFinder([...forms.values()].flat());
  return (bytes, from) => {
    for (let at = nextEscape(bytes, from); at < bytes.length; at = nextEscape(bytes, at + ESCAPE_BYTES))
      for (const { text, place } of places.get(digitsAt(bytes, at))!) if (liesAround(text, place, bytes, at)) return at;
    return bytes.length;
  };
}
