import { setTimeout as sleep } from 'node:timers/promises';
import type { PayloadDecoder } from '../decoding/decoder.ts';
import { isUnanswered, RETRY_MILLIS } from '../decoding/outage.ts';
import { batchOf } from '../sources/batch-of.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { type KeptRecord, packKept, recordAt, unpackKept } from './kept-records.ts';
import { type PayloadDecoders, prepareDecoders } from './record-test.ts';
import { type Conditions, Selection } from './selection.ts';

const MAX_BYTES = 32 * 1024 * 1024;
const RECORDS_PER_LOOK = 1000;

export interface Verdict {
  readonly record: KeptRecord;
  readonly matches: boolean;
  readonly decodes: boolean;
}

/** Keeps the records that a search rejected while the registry was away, and searches them again once it is back. */
export class SecondLook {
  private readonly conditions: Conditions;
  private readonly decoders: PayloadDecoders;
  private readonly signal: AbortSignal;
  private readonly onVerdicts: (verdicts: readonly Verdict[]) => void;
  /** Of the batch that is being searched, by offset. */
  private readonly noted = new Map<bigint, Buffer>();
  private readonly waiting: Buffer[] = [];
  private bytes = 0;
  private isRetrying = false;

  constructor(
    conditions: Conditions,
    decoders: PayloadDecoders,
    signal: AbortSignal,
    onVerdicts: SecondLook['onVerdicts'],
  ) {
    this.conditions = conditions;
    this.decoders = decoders;
    this.signal = signal;
    this.onVerdicts = onVerdicts;
  }

  /** A record of an open transaction is left out, as its copy would not learn of an abort. */
  note(batch: RecordBatch, index: number, decoder: PayloadDecoder): void {
    if (this.bytes >= MAX_BYTES || batch.transaction(index)?.() === 'open') return;
    if (isUnanswered(decoder, batch, index)) this.noted.set(batch.offset(index), packKept(recordAt(batch, index)));
  }

  /** Sets aside the noted records that are not among the batch's `matches`. */
  keepRejected(matches: RecordBatch): void {
    if (this.noted.size === 0) return;
    for (let index = 0; index < matches.count; index++) this.noted.delete(matches.offset(index));
    for (const packed of this.noted.values()) {
      this.waiting.push(packed);
      this.bytes += packed.length;
    }
    this.noted.clear();
    // Whatever ends the retries, the records stay listed as undecodable.
    if (!this.isRetrying) this.retry().catch(() => {});
  }

  private async retry(): Promise<void> {
    this.isRetrying = true;
    for (let isBack = false; this.waiting.length > 0; isBack = await this.look())
      await sleep(isBack ? 0 : RETRY_MILLIS, undefined, { signal: this.signal, ref: false });
    this.isRetrying = false;
  }

  /** False if the registry has answered for none. Those that it has not go to the back, so they hold up no others. */
  private async look(): Promise<boolean> {
    const { decoders } = this;
    const packed = this.waiting.splice(0, RECORDS_PER_LOOK);
    const records = packed.flatMap(unpackKept);
    const batch = batchOf(0, 0n, records);
    const [faulty, unanswered] = [new Set<number>(), new Set<number>()];
    const placeOf = (index: number): number => Number(batch.offset(index));
    const selection = await Selection.of(this.conditions, (_, index, side) => {
      faulty.add(placeOf(index));
      if (isUnanswered(decoders[side], batch, index)) unanswered.add(placeOf(index));
    });
    await prepareDecoders(decoders, batch);
    this.signal.throwIfAborted();
    selection.keepMatches(batch, decoders);
    const matched = new Set(Array.from({ length: batch.count }, (_, index) => placeOf(index)));
    const verdicts: Verdict[] = [];
    records.forEach((record, place) => {
      if (unanswered.has(place) && !matched.has(place)) {
        this.waiting.push(packed[place]!);
        return;
      }
      this.bytes -= packed[place]!.length;
      verdicts.push({ record, matches: matched.has(place), decodes: !faulty.has(place) });
    });
    if (verdicts.length > 0) this.onVerdicts(verdicts);
    return verdicts.length > 0;
  }
}
