import { LIMITS } from '../../../shared/limits.ts';

const BATCH_ROWS = 10_000;
/** Proxies often refuse a body of more than 1 MiB. */
const BATCH_BYTES = 1000 * 1000;
const TEXT_KEPT = 500;

/** A row that is not in the table. */
export interface Refusal {
  readonly offset: number;
  readonly position: string;
  readonly cause: string;
  readonly text: string;
}

/** One request's rows, and what was found on the way to them. It is plain data, so that a run can hand it to main. */
export interface FeedBatch {
  readonly form: 'raw' | 'insert_delete';
  /** NDJSON, which may be empty. */
  readonly lines: Uint8Array;
  /** For each line, the place in the source that it came from, counted from 0. */
  readonly offsets: readonly number[];
  /** What stands ahead of a place's number: "scans.csv, line". */
  readonly unit: string;
  /** The rows that could not be read, and the first of them. */
  readonly unread: number;
  readonly refusals: readonly Refusal[];
  /** All so far. */
  readonly notices: readonly string[];
  readonly fraction: number;
}

/** The source reads on once this settles. */
export type TakeBatch = (batch: FeedBatch) => Promise<void>;

export function shortened(text: string): string {
  return text.length > TEXT_KEPT ? `${text.slice(0, TEXT_KEPT)}…` : text;
}

interface Gathered {
  readonly lines: string[];
  readonly offsets: number[];
  readonly refusals: Refusal[];
  unread: number;
  bytes: number;
}

function nothing(): Gathered {
  return { lines: [], offsets: [], refusals: [], unread: 0, bytes: 0 };
}

/** Gathers rows into batches. */
export class Batcher {
  private readonly take: TakeBatch;
  private readonly describe: () => Pick<FeedBatch, 'form' | 'unit' | 'notices' | 'fraction'>;
  private readonly full: Gathered[] = [];
  private open = nothing();
  private fraction = 0;

  constructor(take: TakeBatch, describe: Batcher['describe']) {
    this.take = take;
    this.describe = describe;
  }

  add(line: string, offset: number): void {
    const bytes = Buffer.byteLength(line) + 1;
    if (this.open.bytes > 0 && this.open.bytes + bytes > BATCH_BYTES) this.close();
    this.open.lines.push(`${line}\n`);
    this.open.offsets.push(offset);
    this.open.bytes += bytes;
    if (this.open.lines.length === BATCH_ROWS) this.close();
  }

  refuse(refusal: Refusal): void {
    if (this.open.unread++ < LIMITS.rejectedRows.max) {
      this.open.refusals.push({ ...refusal, text: shortened(refusal.text) });
    }
    if (this.open.unread === BATCH_ROWS) this.close();
  }

  /** Hands over the batches that are full. */
  async flush(): Promise<void> {
    for (let next = this.full.shift(); next; next = this.full.shift()) {
      const { lines, offsets, refusals, unread } = next;
      const source = this.describe();
      // The source has come as far as the last row that is gathered, which may be several batches on.
      this.fraction += (source.fraction - this.fraction) / (this.full.length + (this.open.bytes > 0 ? 2 : 1));
      const { fraction } = this;
      await this.take({ ...source, fraction, lines: Buffer.from(lines.join('')), offsets, refusals, unread });
    }
  }

  finish(): Promise<void> {
    this.close();
    return this.flush();
  }

  private close(): void {
    this.full.push(this.open);
    this.open = nothing();
  }
}
