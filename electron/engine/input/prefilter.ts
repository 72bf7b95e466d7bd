import type { Typed } from '../../../shared/ksql/check/typed.ts';
import type { RunCounts } from '../../../shared/run.ts';
import { CLOSE_OBJECT, OPEN_OBJECT, SPACE } from '../../serdes/json/syntax.ts';
import type { RecordBatch } from '../../sources/record-batch.ts';
import type { TopicRead } from '../../sources/source.ts';
import type { Cursor } from './cursor.ts';
import { fieldSifters } from './field-sifter.ts';
import type { RecordReader } from './record-reader.ts';
import type { Sifter } from './sifter.ts';
import { textSifters } from './text-sifter.ts';

/** Until then every record is decoded: that costs little, and tells whether skipping would pay. */
const TRIAL_RECORDS = 65_536;
const TRIAL_BYTES = 16 * 1024 * 1024;
/** A read that will go far beyond that is judged by its start. */
const SHORT_TRIAL_BYTES = 1024 * 1024;
const LONG_READ_BYTES = 256 * 1024 * 1024;
const MOST_MATCHED = 1 / 8;
/** A sifter is judged by this many bytes at a time, and gives way to the next if it lets through more than its share. */
const JUDGED_BYTES = 4 * 1024 * 1024;
const MOST_KEPT = 1 / 3;

/** Anything else is left to the scanner, which counts it as undecodable. */
function looksWhole(bytes: Buffer, start: number, end: number): boolean {
  let first = start;
  let last = end - 1;
  while (first < last && bytes[first]! <= SPACE) first++;
  while (first < last && bytes[last]! <= SPACE) last--;
  return first < last && bytes[first] === OPEN_OBJECT && bytes[last] === CLOSE_OBJECT;
}

/** Rules records out by their raw bytes, where these show that WHERE rejects them. */
export class Prefilter {
  /** The first is in use. */
  private readonly sifters: Sifter[];
  private readonly judged = { bytes: 0, records: 0, kept: 0 };

  constructor(conditions: readonly Typed[], reader: RecordReader) {
    this.sifters = [...textSifters(conditions), ...fieldSifters(conditions, reader)];
  }

  pays({ read, matched }: RunCounts, bytesRead: number, whole: Pick<TopicRead, 'estimatedBytes'>): boolean {
    if (this.sifters.length === 0 || matched >= read * MOST_MATCHED) return false;
    if (read >= TRIAL_RECORDS || bytesRead >= TRIAL_BYTES) return true;
    return bytesRead >= SHORT_TRIAL_BYTES && whole.estimatedBytes() >= LONG_READ_BYTES;
  }

  /** The indexes of those records of the cursor's batch that must be scanned, last first. */
  candidates(cursor: Cursor): number[] {
    const { batch } = cursor;
    const { bytes, count } = batch;
    const [sifter] = this.sifters;
    const kept: number[] = [];
    for (let index = cursor.index; index < count; index++) {
      const start = batch.valueStart(index);
      const end = start + batch.valueLength(index);
      if (!(sifter && looksWhole(bytes, start, end) && sifter.rulesOut(cursor, start, end))) kept.push(index);
    }
    this.judge(batch, kept.length);
    return kept.reverse();
  }

  private judge({ bytes, count }: RecordBatch, kept: number): void {
    const { judged } = this;
    judged.bytes += bytes.length;
    judged.records += count;
    judged.kept += kept;
    if (judged.bytes < JUDGED_BYTES) return;
    if (judged.kept > judged.records * MOST_KEPT) this.sifters.shift();
    Object.assign(judged, { bytes: 0, records: 0, kept: 0 });
  }
}
