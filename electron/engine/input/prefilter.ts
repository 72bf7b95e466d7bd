import { conjunctsOf, type Typed } from '../../../shared/ksql/check/typed.ts';
import type { RunCounts } from '../../../shared/run.ts';
import { ByteSearch, quickestPart } from '../../serdes/byte-search.ts';
import type { RecordBatch } from '../../sources/record-batch.ts';

/** Until then every record is decoded: that costs little, and tells whether skipping would pay. */
const TRIAL_RECORDS = 65_536;
const MOST_MATCHED = 1 / 8;
const SEVEN = 0x37;
/** JSON can spell this text in no other way than as it is, or with `\u` and `\/` escapes. */
const PLAIN_TEXT = /^[^"\\\p{Cc}\p{Cs}{[][^"\\\p{Cc}\p{Cs}]+$/u;

/** The text of `field = 'text'`, for a field that is read as it was written. */
function requiredText(test: Typed): string | undefined {
  if (test.kind !== 'apply' || test.operator !== '=') return undefined;
  const [side, literal] = test.args[0]?.kind === 'constant' ? test.args.toReversed() : test.args;
  const field = side?.kind === 'expect' ? side.args[0] : side;
  const isField = field?.kind === 'field' && field.place.in === 'value';
  return isField && literal?.kind === 'constant' && typeof literal.value === 'string' ? literal.value : undefined;
}

/** ASCII ends at `\u007f`, so the escapes of accented letters and other scripts cannot spell it. */
function escapeSearch(text: string): ByteSearch {
  if (Buffer.byteLength(text) > text.length) return new ByteSearch(Buffer.from('\\u'));
  return new ByteSearch(Buffer.from('\\u00'), (digit) => digit <= SEVEN);
}

/** Rules a record out by its raw bytes, where WHERE needs some text that the record cannot hold. */
export class Prefilter {
  private readonly searches: readonly ByteSearch[];

  constructor(text: string, typicalBytes: Buffer) {
    const needles = [text, ...(text.includes('/') ? ['\\/'] : [])];
    const plain = needles.map((needle) => new ByteSearch(quickestPart(Buffer.from(needle), typicalBytes)));
    this.searches = [...plain, escapeSearch(text)];
  }

  /** The first record from `from` on that may match, or the batch's count. */
  nextCandidate(batch: RecordBatch, from: number): number {
    const { bytes, count } = batch;
    let [searchedFrom, found] = [0, -1];
    for (let index = from; index < count; index++) {
      const start = batch.valueStart(index);
      if (start < searchedFrom || start > found) {
        searchedFrom = start;
        found = this.nextFind(bytes, start);
      }
      if (found < start + batch.valueLength(index)) return index;
    }
    return count;
  }

  private nextFind(bytes: Buffer, start: number): number {
    let first = bytes.length;
    for (const search of this.searches) first = Math.min(first, search.nextFrom(bytes, start));
    return first;
  }
}

/** The longest of the texts that a match must hold, which is likely the rarest. */
export function textToSearchFor(where: Typed | undefined): string | undefined {
  const texts = conjunctsOf(where).flatMap((test) => requiredText(test) ?? []);
  return texts.filter((text) => PLAIN_TEXT.test(text)).sort((one, other) => other.length - one.length)[0];
}

export function skippingPays({ read, matched }: RunCounts): boolean {
  return read >= TRIAL_RECORDS && matched < read * MOST_MATCHED;
}
