import type { Finder } from './byte-search.ts';
import { nativeFinder, sampledFinder } from './finders.ts';

/** No letter with a case lies beyond the second plane. */
const CASED_BELOW = 0x20000;
const AT_A_TIME = 4096;

let casedCharacters: string | undefined;

function listCased(): string {
  return Array.from({ length: CASED_BELOW / AT_A_TIME }, (_, part) =>
    String.fromCodePoint(...Array.from({ length: AT_A_TIME }, (_, index) => part * AT_A_TIME + index)),
  )
    .join('')
    .replace(/\P{Cased}+/gu, '');
}

/** Every character that a caseless expression takes for this one: `k` has three, with the Kelvin sign. */
export function casesOf(character: string): string[] {
  casedCharacters ??= listCased();
  return casedCharacters.match(new RegExp(`\\u{${character.codePointAt(0)!.toString(16)}}`, 'giu')) ?? [character];
}

/** They find these texts in any case, and may find more. */
export function caselessFinders(texts: readonly string[]): Finder[] {
  let fold = 0;
  /** A case that takes more bytes or fewer moves the rest of the text, so it is looked for by itself. */
  const otherLengths = new Set<string>();
  for (const character of new Set(texts.join(''))) {
    const usual = Buffer.from(character);
    for (const each of casesOf(character)) {
      const other = Buffer.from(each);
      if (other.length !== usual.length) otherLengths.add(each);
      else for (const [at, byte] of other.entries()) fold |= byte ^ usual[at]!;
    }
  }
  const needles = texts.map((text) => Buffer.from(text));
  return [sampledFinder(needles, fold), ...Array.from(otherLengths, (each) => nativeFinder(Buffer.from(each)))];
}
