import { ByteSearch } from '../../serdes/search/byte-search.ts';
import { caselessFinders, casesOf } from '../../serdes/search/cases.ts';
import { escapedTextFinder } from '../../serdes/search/escapes.ts';
import { SURVEYED_BYTES, soughtPart, textFinders } from '../../serdes/search/finders.ts';
import type { Pattern } from './pattern.ts';

/** JSON has a short escape for these, or may have white space beside them. U+FFFD stands for any stray byte. */
const UNSTEADY = /["\\/{}[\]:,\p{Cc}\p{Cs}\uFFFD]/u;

/** Of the pieces that JSON can spell only as they are or with `\u`, the one that `surveyed` holds least often. */
function rarestPiece(texts: readonly string[], surveyed: string): string | undefined {
  return texts
    .flatMap((text) => text.split(UNSTEADY))
    .filter((piece) => piece !== '')
    .map(soughtPart)
    .map((piece) => ({ piece, count: surveyed.split(piece.toLowerCase()).length }))
    .sort((one, other) => one.count - other.count || other.piece.length - one.piece.length)[0]?.piece;
}

/** Rules out, by searches that run through many records at once, the bytes that cannot hold a match. */
export class Sieve {
  /** Absent if the pattern needs no text that can be looked for. */
  private readonly search: ByteSearch | undefined;

  constructor({ required, caseless }: Pattern, typicalBytes: Buffer) {
    const surveyed = typicalBytes.toString('utf8', 0, SURVEYED_BYTES).toLowerCase();
    const rarest = required.flatMap((texts) => rarestPiece(texts, surveyed) ?? []);
    if (rarest.length < required.length) return;
    const pieces = [...new Set(rarest)];
    this.search = new ByteSearch(
      caseless
        ? [...caselessFinders(pieces), escapedTextFinder(pieces, casesOf)]
        : [...textFinders(pieces, typicalBytes), escapedTextFinder(pieces)],
    );
  }

  /** No match lies wholly between `start` and there. */
  nextFrom(bytes: Buffer, start: number): number {
    return this.search ? this.search.nextFrom(bytes, start) : -1;
  }
}
