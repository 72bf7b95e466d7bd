import { faultOf } from '../../serdes/json/scanner.ts';
import { QUOTE } from '../../serdes/json/syntax.ts';
import { openJson, readCell } from '../../serdes/json/tokens.ts';
import { unescaped } from '../../serdes/json/unescaped.ts';
import { ExactSearch } from './exact-search.ts';
import type { Pattern } from './pattern.ts';
import { Sieve } from './sieve.ts';

/** Beyond this, a text that nearly matches everywhere could make the exact search slow. */
const SHORT_BYTES = 4096;
const HAS_OTHER_SPELLINGS = /[\\ \t\r\n]|^"/;

/** How JSON reads once its white space is gone, and its escapes. Nothing, for bytes that are not JSON. */
function spellingsOf(bytes: Buffer, written: string): string[] {
  const json = openJson(bytes);
  const start = json.skipSpace(0);
  const end = json.skipValue(start, 0);
  if (end < 0 || faultOf(json, 0, end) !== undefined) return [];
  const cell = readCell(json, start, end);
  if (typeof cell === 'string') return [cell];
  const compact = typeof cell === 'object' && cell?.kind === 'json' ? cell.text : written.trim();
  const spellings = written.includes('\\') ? [compact, unescaped(compact), unescaped(written)] : [compact];
  return spellings.filter((spelling) => spelling !== written);
}

/** Whether one payload matches, as it is written or as its JSON reads. */
export function payloadMatches(pattern: Pattern, bytes: Buffer): boolean {
  const written = bytes.toString();
  if (pattern.test(written)) return true;
  return HAS_OTHER_SPELLINGS.test(written) && spellingsOf(bytes, written).some(pattern.test);
}

/** Searches payloads that lie one after another in the same bytes, and are asked about in that order. */
export class TextSearch {
  private readonly pattern: Pattern;
  private readonly exact: ExactSearch | undefined;
  private sieve: Sieve | undefined = undefined;

  constructor(pattern: Pattern) {
    this.pattern = pattern;
    this.exact = pattern.bytes && new ExactSearch(pattern.bytes);
  }

  /** What lies from `start` on can match only if it ends after this place. */
  clearUpTo(bytes: Buffer, start: number): number {
    this.sieve ??= new Sieve(this.pattern, bytes);
    return this.sieve.nextFrom(bytes, start);
  }

  mayMatch(bytes: Buffer, start: number, end: number): boolean {
    return this.clearUpTo(bytes, start) < end;
  }

  /** A quick way to say yes. */
  holdsExactly(bytes: Buffer, start: number, end: number): boolean {
    return this.exact !== undefined && end - start <= SHORT_BYTES && this.exact.occursIn(bytes, start, end);
  }

  matches(bytes: Buffer, start: number, end: number): boolean {
    if (!this.mayMatch(bytes, start, end)) return false;
    return this.holdsExactly(bytes, start, end) || payloadMatches(this.pattern, bytes.subarray(start, end));
  }

  /** For JSON that a decoder wrote, where the quotes around a lone string are no part of the record. */
  matchesDecoded(bytes: Buffer, start: number, end: number): boolean {
    if (bytes[start] !== QUOTE) return this.matches(bytes, start, end);
    return this.mayMatch(bytes, start, end) && this.pattern.test(JSON.parse(bytes.toString('utf8', start, end)));
  }
}
