import type { Cell } from '../../../shared/cell.ts';
import type { SqlType } from '../../../shared/types.ts';
import type { PayloadDecoder } from '../../decoding/decoder.ts';
import { bytesToCell } from '../../serdes/bytes.ts';
import type { JsonOutput } from '../../serdes/json/output.ts';
import { openJson, readCell } from '../../serdes/json/tokens.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import { ABSENT, RecordBatch, type RecordHeader } from '../../sources/record-batch.ts';

/** A batch whose values have been turned into JSON. One that could not be keeps its bytes, and has a fault. */
export class DecodedBatch extends RecordBatch {
  readonly original: RecordBatch;
  /** Of the schemas that its values were written with. */
  readonly types: ReadonlySet<SqlType>;
  readonly faults: ReadonlyMap<number, string>;
  private readonly transcoded: Uint8Array;

  constructor(original: RecordBatch, decoder: PayloadDecoder, output: JsonOutput) {
    const { count } = original;
    const ends = new Int32Array(count);
    const transcoded = new Uint8Array(count);
    const types = new Set<SqlType>();
    const faults = new Map<number, string>();
    let lastType: SqlType | undefined;
    for (let index = 0; index < count; index++) {
      const start = output.length;
      try {
        const type = decoder.transcode(original, index, output);
        if (type) transcoded[index] = 1;
        if (type && type !== lastType) types.add(type);
        lastType = type;
      } catch (error) {
        if (!(error instanceof Undecodable)) throw error;
        faults.set(index, error.cause);
        output.length = start;
      }
      const value = transcoded[index] ? null : original.value(index);
      if (value) output.copy(value);
      ends[index] = output.length;
    }

    super(original.partition, output.bytes.subarray(0, output.length), 0n, count);
    for (let index = 0, start = 0; index < count; start = ends[index++]!) {
      const length = original.valueLength(index) === ABSENT ? ABSENT : ends[index]! - start;
      this.add(index, original.timestamp(index), 0, ABSENT, start, length);
    }
    this.atEnd = original.atEnd;
    this.original = original;
    this.types = types;
    this.faults = faults;
    this.transcoded = transcoded;
  }

  override offset(index: number): bigint {
    return this.original.offset(index);
  }

  override key(index: number): Buffer | null {
    return this.original.key(index);
  }

  override headers(index: number): RecordHeader[] {
    return this.original.headers(index);
  }

  isTranscoded(index: number): boolean {
    return this.transcoded[index] === 1;
  }
}

/** The batch as the source delivered it. */
export function originalOf(batch: RecordBatch): RecordBatch {
  return batch instanceof DecodedBatch ? batch.original : batch;
}

/** A whole value: what it was decoded to, or else its text or bytes. */
export function wholeValue(batch: RecordBatch, index: number): Cell {
  const value = batch.value(index);
  return value && batch instanceof DecodedBatch && batch.isTranscoded(index)
    ? readCell(openJson(value), 0, value.length)
    : bytesToCell(value);
}

/** Why a value could not be decoded, if it could not. */
export function faultIn(batch: RecordBatch, index: number): string | undefined {
  return batch instanceof DecodedBatch ? batch.faults.get(index) : undefined;
}

export function faultsAny(batch: RecordBatch): boolean {
  return batch instanceof DecodedBatch && batch.faults.size > 0;
}
