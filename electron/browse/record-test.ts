import type { Side } from '../../shared/decoding.ts';
import type { PayloadDecoder } from '../decoding/decoder.ts';
import type { RecordBatch } from '../sources/record-batch.ts';

export type PayloadDecoders = Readonly<Record<Side, PayloadDecoder>>;

export type OnFault = (batch: RecordBatch, index: number, side: Side, cause: string) => void;

/** Gives the test of a batch's records, which are asked about in order. The decoders have been prepared for it. */
export type RecordTest = (batch: RecordBatch, decoders: PayloadDecoders) => (index: number) => boolean;

const lastPrepared = new WeakMap<PayloadDecoders, Promise<unknown>>();

/** A decoder prepares for one batch at a time, and both a scan and the grid may ask. */
export function prepareDecoders(decoders: PayloadDecoders, batch: RecordBatch): Promise<unknown> {
  const prepare = (): Promise<unknown> => Promise.all([decoders.key.prepare(batch), decoders.value.prepare(batch)]);
  const prepared = lastPrepared.get(decoders)?.then(prepare, prepare) ?? prepare();
  lastPrepared.set(decoders, prepared);
  return prepared;
}

/** "Value: Invalid JSON…" */
export function describeFault(side: Side, cause: string): string {
  return `${side === 'key' ? 'Key' : 'Value'}: ${cause}`;
}
