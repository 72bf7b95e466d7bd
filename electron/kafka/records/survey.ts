import {
  ATTRIBUTES,
  BASE_OFFSET,
  BATCH_MAGIC,
  CODEC_MASK,
  Damage,
  ENTRY_OVERHEAD,
  entryEnd,
  LAST_OFFSET_DELTA,
  MAGIC,
  MESSAGE_ATTRIBUTES,
  RECORDS,
  readRelativeOffset,
  viewOf,
} from './layout.ts';

const MIN_MESSAGE_SIZE = 26;
const UNKNOWN_END = -1n;

export interface Survey {
  /** The whole entries, without the cut-off one that may end a reply. */
  readonly entries: Buffer;
  /** Where the next fetch starts. Empty, aborted and control batches take offsets too. */
  readonly nextOffset: bigint;
  readonly largestEntry: number;
  /** Bit n is set if codec n is used. */
  readonly codecs: number;
}

/** What was asked for, and where the broker says that its log ends. */
interface Bounds {
  readonly from: bigint;
  readonly highWatermark: bigint;
}

/**
 * Hops over the headers of fetched bytes: enough to send the next fetch before any record is decoded. Gives
 * `undefined` if they hold no whole entry.
 */
export function survey(records: Buffer, bounds?: Bounds): Survey | undefined {
  const view = viewOf(records);
  let at = 0;
  let last = -1;
  let largestEntry = 0;
  let codecs = 0;
  /** The last batch that does not follow on from the one before it. */
  let afterGap = records[MAGIC] === BATCH_MAGIC ? 0 : undefined;
  while (at + ENTRY_OVERHEAD <= records.length) {
    const size = entryEnd(view, at) - at;
    if (size < MIN_MESSAGE_SIZE) throw new Damage('a batch has an impossible length');
    if (at + size > records.length) break;

    const magic = records[at + MAGIC]!;
    if (magic > BATCH_MAGIC) throw new Damage(`a batch has the unknown format ${magic}`);
    const isBatch = magic === BATCH_MAGIC;
    if (isBatch && size < RECORDS) throw new Damage('a batch has an impossible length');
    const first = readRelativeOffset(view, at + BASE_OFFSET);
    const span = isBatch ? view.getInt32(at + LAST_OFFSET_DELTA) : 0;
    if (first <= last || span < 0) throw new Damage('offsets go backwards');

    if (isBatch && first > last + 1) afterGap = at;
    last = first + span;
    codecs |= 1 << (records[at + (isBatch ? ATTRIBUTES + 1 : MESSAGE_ATTRIBUTES)]! & CODEC_MASK);
    if (size > largestEntry) largestEntry = size;
    at += size;
  }
  if (at === 0) return undefined;
  if (bounds && afterGap !== undefined) checkGap(view.getBigInt64(afterGap + BASE_OFFSET), bounds);
  const nextOffset = view.getBigInt64(BASE_OFFSET) + BigInt(last + 1);
  return { entries: records.subarray(0, at), nextOffset, largestEntry, codecs };
}

/**
 * No checksum covers a batch's offset, and one that is too high would carry the read past the rest of the log. Records
 * that were written during the fetch may lie beyond the high watermark, but compaction leaves no gap there.
 */
function checkGap(gapEnd: bigint, { from, highWatermark }: Bounds): void {
  if (highWatermark !== UNKNOWN_END && gapEnd > from && gapEnd > highWatermark)
    throw new Damage('a batch lies past its end');
}
