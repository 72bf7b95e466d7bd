import type { Decoders, Side } from '../../../shared/decoding.ts';
import type { OnFault, PayloadDecoders } from '../../browse/record-test.ts';
import { ABSENT, type RecordBatch } from '../../sources/record-batch.ts';
import { SPAN } from './chunk.ts';
import type { Chunker } from './chunker.ts';
import { isBinary, storeHeaders } from './headers.ts';
import { PayloadJson } from './payload-json.ts';
import type { Wants } from './wanted.ts';

/** Values with no more than this between them are copied in one piece, with whatever that is. */
const MAX_GAP = 512;

export interface Packing {
  readonly decoders: PayloadDecoders;
  readonly chosen: Decoders | undefined;
  readonly sourceIsJson: boolean;
  readonly wants: Wants;
  readonly onFault: OnFault;
}

/** Decodes records into chunks. */
export class Packer {
  readonly key: PayloadJson;
  readonly value: PayloadJson;
  hasBinaryHeaders = false;
  private readonly chunker: Chunker;
  private readonly onFault: OnFault;
  private readonly keepsKeys: boolean;
  private readonly keepsHeaders: boolean;
  private decodesKeys = true;

  constructor(chunker: Chunker, { decoders, chosen, sourceIsJson, wants, onFault }: Packing) {
    this.chunker = chunker;
    this.onFault = onFault;
    this.key = new PayloadJson('key', decoders.key, chosen?.key, false);
    this.value = new PayloadJson('value', decoders.value, chosen?.value, sourceIsJson);
    this.keepsKeys = wants.recordColumn('ROWKEY');
    this.keepsHeaders = wants.recordColumn('ROWHEADERS');
  }

  take(batch: RecordBatch, start: number, end: number): void {
    // Which records are undecodable must not depend on the columns that are wanted.
    this.decodesKeys = this.key.open(batch) === 'encoded' || this.keepsKeys;
    const isJson = this.value.open(batch) === 'json';
    for (let index = start; index < end; ) {
      this.chunker.makeRoom();
      if (isJson) index = this.copyRun(batch, index, end);
      else {
        if (this.write('value', batch, index, batch.valueStart(index), batch.valueLength(index)))
          this.endRow(batch, index);
        index++;
      }
    }
  }

  /** Takes the next records whose values lie close together, and gives the index after them. */
  private copyRun(batch: RecordBatch, first: number, end: number): number {
    const { chunker } = this;
    const { output, bytesLeft } = chunker;
    const last = Math.min(end, first + chunker.rowsLeft);
    let from = ABSENT;
    let to = ABSENT;
    let after = first;
    for (; after < last && to - from < bytesLeft; after++) {
      const length = batch.valueLength(after);
      if (length === ABSENT) continue;
      const start = batch.valueStart(after);
      if (from === ABSENT) from = start;
      else if (start < to || start - to > MAX_GAP) break;
      to = start + length;
    }
    const shift = output.length - from;
    if (to > from) output.copyLong(batch.bytes, from, to);
    for (let index = first; index < after; index++) {
      const length = batch.valueLength(index);
      const start = length === ABSENT ? ABSENT : batch.valueStart(index) + shift;
      chunker.span(SPAN.value, start, start + length);
      this.endRow(batch, index);
    }
    return after;
  }

  private endRow(batch: RecordBatch, index: number): void {
    const { chunker } = this;
    if (this.decodesKeys && !this.write('key', batch, index, batch.keyStart(index), batch.keyLength(index))) return;
    if (!this.keepsKeys) chunker.span(SPAN.key, ABSENT, ABSENT);
    if (this.keepsHeaders && batch.headersStart(index) !== ABSENT) this.writeHeaders(batch, index);
    else chunker.span(SPAN.headers, ABSENT, ABSENT);
    const offset = batch.nearestOffset(index);
    chunker.endRow(
      batch.partition,
      offset <= Number.MAX_SAFE_INTEGER ? offset : batch.offset(index),
      batch.timestamp(index),
    );
  }

  private write(side: Side, batch: RecordBatch, index: number, start: number, length: number): boolean {
    const { output } = this.chunker;
    const before = length === ABSENT ? ABSENT : output.length;
    const payload = side === 'key' ? this.key : this.value;
    const fault = length === ABSENT ? undefined : payload.write(batch, index, start, start + length, output);
    if (fault !== undefined) this.onFault(batch, index, side, fault);
    else this.chunker.span(side === 'key' ? SPAN.key : SPAN.value, before, output.length);
    return fault === undefined;
  }

  private writeHeaders(batch: RecordBatch, index: number): void {
    const { output } = this.chunker;
    const headers = batch.headers(index);
    const start = headers.length > 0 ? output.length : ABSENT;
    this.hasBinaryHeaders ||= headers.some(isBinary);
    if (headers.length > 0) output.text(storeHeaders(headers));
    this.chunker.span(SPAN.headers, start, output.length);
  }
}
