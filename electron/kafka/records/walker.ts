import { copyBytes } from '../../helpers/copy.ts';
import { ABSENT, RecordBatch, type Transaction } from '../../sources/record-batch.ts';
import { replyBuffer } from '../client/reply-buffers.ts';
import { type AbortedTransaction, AbortedTransactions } from './aborted-transactions.ts';
import { checkBatches } from './checksums.ts';
import { decompress } from './codecs.ts';
import { giveBack, inflateAhead } from './inflater.ts';
import type { InflationSlot } from './inflation-slot.ts';
import {
  ATTRIBUTES,
  BASE_OFFSET,
  BATCH_MAGIC,
  CODEC_MASK,
  CONTROL,
  Damage,
  ENTRY_OVERHEAD,
  entryEnd,
  LAST_OFFSET_DELTA,
  MAGIC,
  PRODUCER_ID,
  RECORD_COUNT,
  RECORDS,
  readRelativeOffset,
  TRANSACTIONAL,
  viewOf,
} from './layout.ts';
import { type Message, readMessages } from './messages.ts';
import type { Outcomes } from './outcomes.ts';
import { addRecords, type OffsetWindow, readFirstKey, readHeaders } from './records.ts';

const MIN_RECORD_SIZE = 7;
const ABORT_MARKER = 0;
const COMMIT_MARKER = 1;
const ABORTED: Transaction = () => 'aborted';

export interface FetchedEntries {
  readonly partition: number;
  /** At least one whole entry, as `survey` gives them, their codecs loaded. */
  readonly entries: Buffer;
  readonly aborted: readonly AbortedTransaction[];
  readonly from: bigint;
  /** Exclusive. */
  readonly to: bigint;
  /** Aborted records are marked instead of left out. */
  readonly keepsAborted?: boolean;
  /** For entries of an uncommitted fetch, which come with no `aborted`. */
  readonly outcomes?: Outcomes;
}

/** Turns one partition's fetched bytes into its records, a slice at a time. */
export class Walker {
  private readonly partition: number;
  private readonly log: Buffer;
  private readonly view: DataView;
  /** The first entry's offset, to which all others are relative. */
  private readonly origin: bigint;
  private readonly window: OffsetWindow;
  private readonly aborted: AbortedTransactions;
  private readonly keepsAborted: boolean;
  private readonly outcomes: Outcomes | undefined;
  /** Holds the entries that another thread is decompressing for the next slice. */
  private ahead: InflationSlot | undefined = undefined;
  private at = 0;
  private checkedTo = 0;
  /** The entry being decoded. */
  private current = 0;
  /** The offset of the last message of the old formats. `survey` cannot see those within a compressed one. */
  private lastMessage = -1n;

  constructor({ partition, entries, aborted, from, to, keepsAborted = false, outcomes }: FetchedEntries) {
    this.keepsAborted = keepsAborted;
    this.outcomes = outcomes;
    this.partition = partition;
    this.log = entries;
    this.view = viewOf(entries);
    this.origin = this.view.getBigInt64(BASE_OFFSET);
    this.window = { from: Number(from - this.origin), to: Number(to - this.origin) };
    this.aborted = new AbortedTransactions(aborted, this.origin);
  }

  get bytesLeft(): number {
    return this.log.length - this.at;
  }

  /** Where the entry that was decoded last, or that failed, starts. */
  get currentOffset(): bigint {
    return this.view.getBigInt64(this.current + BASE_OFFSET);
  }

  /** Where the next entry starts, while there are `bytesLeft`. */
  get nextOffset(): bigint {
    return this.view.getBigInt64(this.at + BASE_OFFSET);
  }

  /** Takes entries until they reach `budget` bytes, decompressed. Throws `Damage`, or an error that names a limit. */
  next(budget: number): RecordBatch {
    return this.log[this.at + MAGIC] === BATCH_MAGIC ? this.nextBatches(budget) : this.nextMessages(budget);
  }

  private nextBatches(budget: number): RecordBatch {
    const { log, view } = this;
    const start = this.at;
    // For each batch to show: where its header is, the size of its records, and any doubt that they were committed.
    const headers: number[] = [];
    const sizes: number[] = [];
    const transactions: (Transaction | undefined)[] = [];
    // Set from the first compressed batch on: records then cannot stay where they are, and are joined.
    let pieces: Uint8Array[] | undefined;
    let count = 0;

    for (let spent = 0; spent < budget && log[this.at + MAGIC] === BATCH_MAGIC; ) {
      const header = this.advance();
      if (readRelativeOffset(view, header + BASE_OFFSET) >= this.window.to) {
        this.at = log.length;
        break;
      }
      spent += this.at - header;
      if (header >= this.checkedTo) this.checkedTo = checkBatches(log, view, header);
      const transaction = this.followTransactions(header);
      if (!this.holdsData(header) || (transaction === ABORTED && !this.keepsAborted)) continue;

      let size = this.at - header - RECORDS;
      if (pieces || view.getInt16(header + ATTRIBUTES) & CODEC_MASK) {
        pieces ??= headers.flatMap((earlier) => this.recordsOf(earlier));
        size = 0;
        for (const piece of this.recordsOf(header)) {
          pieces.push(piece);
          size += piece.length;
        }
        spent += size;
      }
      const records = view.getInt32(header + RECORD_COUNT);
      if (records < 0 || records * MIN_RECORD_SIZE > size) throw new Damage('a batch has an impossible record count');
      count += records;
      headers.push(header);
      sizes.push(size);
      transactions.push(transaction);
    }

    const bytes = pieces ? join(pieces) : log.subarray(start, this.at);
    if (this.ahead) giveBack(this.ahead);
    this.ahead = pieces && inflateAhead(log, view, this.at, headers.length, bytes.length);
    const batch = new RecordBatch(this.partition, bytes, this.origin, count, readHeaders);
    batch.holdsHeaders = true;
    for (let index = 0, end = 0; index < headers.length; index++) {
      this.current = headers[index]!;
      const recordsStart = pieces ? end : this.current + RECORDS - start;
      end = recordsStart + sizes[index]!;
      const first = batch.count;
      addRecords(batch, recordsStart, end, view, this.current, this.window);
      if (transactions[index]) batch.markTransaction(first, transactions[index]!);
    }
    return batch;
  }

  /** Steps over an entry, and returns where it starts. */
  private advance(): number {
    this.current = this.at;
    this.at = entryEnd(this.view, this.current);
    return this.current;
  }

  private recordsOf(header: number): Uint8Array[] {
    const codec = this.view.getInt16(header + ATTRIBUTES) & CODEC_MASK;
    const stored = this.log.subarray(header + RECORDS, entryEnd(this.view, header));
    if (codec === 0) return [stored];
    const inflated = this.ahead?.take(header);
    return inflated ? [inflated] : decompress(codec, stored);
  }

  /** False for markers, and batches that compaction has emptied. */
  private holdsData(header: number): boolean {
    return this.view.getInt32(header + RECORD_COUNT) !== 0 && (this.view.getInt16(header + ATTRIBUTES) & CONTROL) === 0;
  }

  /** To be called on every batch in turn. Gives its transaction, unless its records are known to be committed. */
  private followTransactions(header: number): Transaction | undefined {
    const { view, aborted, outcomes } = this;
    const attributes = view.getInt16(header + ATTRIBUTES);
    if ((attributes & TRANSACTIONAL) === 0 || !(outcomes || aborted.remain)) return undefined;
    const producerId = view.getBigInt64(header + PRODUCER_ID);
    const isMarker = (attributes & CONTROL) !== 0 && view.getInt32(header + RECORD_COUNT) !== 0;
    if (outcomes) {
      const offset = view.getBigInt64(header + BASE_OFFSET);
      const type = isMarker ? this.markerType(header) : undefined;
      if (type === ABORT_MARKER || type === COMMIT_MARKER)
        outcomes.note(producerId, { offset, aborts: type === ABORT_MARKER });
      return outcomes.transactionAt(producerId, offset);
    }
    const lastOffset = readRelativeOffset(view, header + BASE_OFFSET) + view.getInt32(header + LAST_OFFSET_DELTA);
    if (!aborted.isAborting(producerId, lastOffset)) return undefined;
    if (isMarker && this.markerType(header) === ABORT_MARKER) aborted.end(producerId);
    return ABORTED;
  }

  private markerType(header: number): number {
    const key = readFirstKey(join(this.recordsOf(header)));
    if (!key || key.length < 4) throw new Damage('a transaction marker is malformed');
    return key.readInt16BE(2);
  }

  private nextMessages(budget: number): RecordBatch {
    const wanted: Message[] = [];
    for (let spent = 0; spent < budget && this.bytesLeft > 0 && this.log[this.at + MAGIC] !== BATCH_MAGIC; ) {
      const entry = this.advance();
      for (const message of readMessages(this.log.subarray(entry, this.at))) {
        if (message.offset <= this.lastMessage || message.offset > this.currentOffset)
          throw new Damage('offsets go backwards');
        this.lastMessage = message.offset;
        const offset = Number(message.offset - this.origin);
        if (offset >= this.window.from && offset < this.window.to) wanted.push(message);
        spent += ENTRY_OVERHEAD + (message.key?.length ?? 0) + (message.value?.length ?? 0);
      }
    }

    const bytes = join(wanted.flatMap(({ key, value }) => [key, value].filter((field) => field !== null)));
    const batch = new RecordBatch(this.partition, bytes, this.origin, wanted.length);
    let keyStart = 0;
    for (const { offset, timestamp, key, value } of wanted) {
      const valueStart = keyStart + (key?.length ?? 0);
      const relative = Number(offset - this.origin);
      batch.add(relative, timestamp, keyStart, key?.length ?? ABSENT, valueStart, value?.length ?? ABSENT);
      keyStart = valueStart + (value?.length ?? 0);
    }
    return batch;
  }
}

function join(pieces: readonly Uint8Array[]): Buffer {
  const only = pieces.length === 1 ? pieces[0] : undefined;
  // Shared memory is soon written over.
  if (only && !(only.buffer instanceof SharedArrayBuffer))
    return Buffer.from(only.buffer, only.byteOffset, only.length);
  const joined = replyBuffer(pieces.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const piece of pieces) {
    copyBytes(piece, joined, at);
    at += piece.length;
  }
  return joined;
}
