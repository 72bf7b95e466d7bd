export type RecordHeader = readonly [name: string, value: Buffer | null];

/** Turns the position that a source noted for a record's headers into the headers. */
export type HeaderReader = (bytes: Buffer, start: number) => RecordHeader[];

/** How a transaction has ended, as far as is known by now. */
export type Transaction = () => 'committed' | 'aborted' | 'open';

/** The length of a null key or value, and the timestamp of a record that has none. */
export const ABSENT = -1;

const KEY_START = 0;
const KEY_LENGTH = 1;
const VALUE_START = 2;
const VALUE_LENGTH = 3;
const HEADERS_START = 4;
const SPAN_FIELDS = 5;

const LEAST_REUSED_RECORDS = 256;
const MOST_SPARES = 8;
const NO_SPANS = new Int32Array(0);
const NO_NUMBERS = new Float64Array(0);
/** Of batches that were recycled. New ones for every batch would have V8 collect its whole heap many times a second. */
const spares: { readonly spans: Int32Array; readonly numbers: Float64Array }[] = [];

/** Consecutive records of one partition, as positions in bytes that stay where they arrived. */
export class RecordBatch {
  readonly partition: number;
  readonly bytes: Buffer;
  count = 0;
  /** Nothing is known to follow in this partition, so a merge need not wait for it. */
  atEnd = false;
  /** Some record may have a header that names its schema. */
  namesSchemas = false;
  /** Each record's headers lie in `bytes`, from its `headersStart` to before the next record's key. */
  holdsHeaders = false;
  /** A reader that has finished with the records may say so, and the source may then write over them. */
  release: (() => void) | undefined = undefined;

  private readonly baseOffset: bigint;
  private readonly nearestBase: number;
  private readonly readHeaders: HeaderReader | undefined;
  private spans: Int32Array;
  /** Each record's offset delta, then its timestamp. */
  private numbers: Float64Array;
  private transactions: (Transaction | undefined)[] | undefined = undefined;

  constructor(partition: number, bytes: Buffer, baseOffset: bigint, expectedCount = 0, readHeaders?: HeaderReader) {
    this.partition = partition;
    this.bytes = bytes;
    this.baseOffset = baseOffset;
    this.nearestBase = Number(baseOffset);
    this.readHeaders = readHeaders;
    const spare = expectedCount < LEAST_REUSED_RECORDS ? undefined : spares.pop();
    this.spans = spare?.spans ?? new Int32Array(expectedCount * SPAN_FIELDS);
    this.numbers = spare?.numbers ?? new Float64Array(expectedCount * 2);
  }

  /** Gives up its records, so that their room can serve another batch. */
  recycle(): void {
    const { spans, numbers } = this;
    if (numbers.length >= LEAST_REUSED_RECORDS * 2 && spares.length < MOST_SPARES) spares.push({ spans, numbers });
    this.spans = NO_SPANS;
    this.numbers = NO_NUMBERS;
  }

  add(
    offsetDelta: number,
    timestamp: number,
    keyStart: number,
    keyLength: number,
    valueStart: number,
    valueLength: number,
    headersStart = ABSENT,
  ): void {
    const index = this.count++;
    if (index * 2 === this.numbers.length) this.grow();
    const { spans, numbers } = this;
    const at = index * SPAN_FIELDS;
    spans[at + KEY_START] = keyStart;
    spans[at + KEY_LENGTH] = keyLength;
    spans[at + VALUE_START] = valueStart;
    spans[at + VALUE_LENGTH] = valueLength;
    spans[at + HEADERS_START] = headersStart;
    numbers[index * 2] = offsetDelta;
    numbers[index * 2 + 1] = timestamp;
  }

  /** Says that the records from `first` on belong to a transaction that may not have been committed. */
  markTransaction(first: number, transaction: Transaction): void {
    this.transactions ??= [];
    this.transactions.length = this.count;
    this.transactions.fill(transaction, first);
  }

  /** Drops the records that fail the test, which is asked of each in order and may look at it and those after it. */
  retain(test: (index: number) => boolean): void {
    const { spans, numbers, transactions, count } = this;
    let kept = 0;
    for (let index = 0; index < count; index++) {
      if (!test(index)) continue;
      if (kept < index) {
        for (let field = 0; field < SPAN_FIELDS; field++)
          spans[kept * SPAN_FIELDS + field] = spans[index * SPAN_FIELDS + field]!;
        numbers[kept * 2] = numbers[index * 2]!;
        numbers[kept * 2 + 1] = numbers[index * 2 + 1]!;
        if (transactions) transactions[kept] = transactions[index];
      }
      kept++;
    }
    this.count = kept;
  }

  /** Only a read of uncommitted records gives any. */
  transaction(index: number): Transaction | undefined {
    return this.transactions?.[index];
  }

  offset(index: number): bigint {
    return this.baseOffset + BigInt(this.numbers[index * 2]!);
  }

  /** Exact up to 2^53, and free of the allocation that a bigint costs. */
  nearestOffset(index: number): number {
    return this.nearestBase + this.numbers[index * 2]!;
  }

  timestamp(index: number): number {
    return this.numbers[index * 2 + 1]!;
  }

  keyStart(index: number): number {
    return this.spans[index * SPAN_FIELDS + KEY_START]!;
  }

  keyLength(index: number): number {
    return this.spans[index * SPAN_FIELDS + KEY_LENGTH]!;
  }

  /** `ABSENT` if the record has no headers. */
  headersStart(index: number): number {
    return this.spans[index * SPAN_FIELDS + HEADERS_START]!;
  }

  valueStart(index: number): number {
    return this.spans[index * SPAN_FIELDS + VALUE_START]!;
  }

  valueLength(index: number): number {
    return this.spans[index * SPAN_FIELDS + VALUE_LENGTH]!;
  }

  /** A view that pins the whole batch, as `value` and `headers` do: copy whatever is kept. */
  key(index: number): Buffer | null {
    return this.slice(this.keyStart(index), this.keyLength(index));
  }

  value(index: number): Buffer | null {
    return this.slice(this.valueStart(index), this.valueLength(index));
  }

  headers(index: number): RecordHeader[] {
    const start = this.headersStart(index);
    return start === ABSENT || !this.readHeaders ? [] : this.readHeaders(this.bytes, start);
  }

  private slice(start: number, length: number): Buffer | null {
    return length === ABSENT ? null : this.bytes.subarray(start, start + length);
  }

  private grow(): void {
    const capacity = Math.max(64, this.count * 2);
    const { spans, numbers } = this;
    this.spans = new Int32Array(capacity * SPAN_FIELDS);
    this.spans.set(spans);
    this.numbers = new Float64Array(capacity * 2);
    this.numbers.set(numbers);
  }
}
