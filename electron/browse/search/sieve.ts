import { ByteSearch, quickestPart } from '../../serdes/byte-search.ts';
import { CaselessSearch } from './caseless-search.ts';
import type { Pattern } from './pattern.ts';

/** JSON has a short escape for these, or may have white space beside them. U+FFFD stands for any stray byte. */
const UNSTEADY = /["\\/{}[\]:,\p{Cc}\p{Cs}\uFFFD]/u;
const LONGEST_PIECE = 32;
const SURVEYED_BYTES = 32 * 1024;
const SEVEN = 0x37;

type Search = Pick<ByteSearch, 'occursIn'>;

/** Of the pieces that JSON can spell only as they are or with `\u`, the one that such bytes hold least often. */
function rarestPiece(texts: readonly string[], typicalBytes: Buffer): string | undefined {
  const surveyed = typicalBytes.toString('utf8', 0, SURVEYED_BYTES).toLowerCase();
  return texts
    .flatMap((text) => text.split(UNSTEADY))
    .filter((piece) => piece !== '')
    .map((piece) => [...piece].slice(-LONGEST_PIECE).join(''))
    .map((piece) => ({ piece, count: surveyed.split(piece.toLowerCase()).length }))
    .sort((one, other) => one.count - other.count || other.piece.length - one.piece.length)[0]?.piece;
}

/** ASCII ends at `\u007f`, so the escapes of other letters cannot spell it. But `k` and `s` have cases beyond it. */
function escapeSearches(text: string, caseless: boolean): Search[] {
  if (Buffer.byteLength(text) > text.length) return [new ByteSearch(Buffer.from('\\u'))];
  const others = caseless && /[ks]/i.test(text) ? ['\\u212', '\\u017'] : [];
  return [
    new ByteSearch(Buffer.from('\\u00'), (digit) => digit <= SEVEN),
    ...others.map((opening) => new ByteSearch(Buffer.from(opening))),
  ];
}

/** Rules out, by native searches that run through many records at once, the bytes that cannot hold a match. */
export class Sieve {
  /** Absent if the pattern needs no text that can be looked for. */
  private readonly searches: readonly Search[] | undefined;

  constructor({ required, caseless }: Pattern, typicalBytes: Buffer) {
    const pieces = required.flatMap((texts) => rarestPiece(texts, typicalBytes) ?? []);
    if (pieces.length < required.length) return;
    const searchFor = (piece: string): Search =>
      caseless ? new CaselessSearch(piece) : new ByteSearch(quickestPart(Buffer.from(piece), typicalBytes));
    this.searches = [...pieces.map(searchFor), ...escapeSearches(pieces.join(''), caseless)];
  }

  mayMatch(bytes: Buffer, start: number, end: number): boolean {
    const { searches } = this;
    if (searches === undefined) return true;
    for (let index = 0; index < searches.length; index++) if (searches[index]!.occursIn(bytes, start, end)) return true;
    return false;
  }
}
