import type { Decoded, DecoderChoice, PayloadFormat } from '../../shared/decoding.ts';
import type { SqlType } from '../../shared/types.ts';
import type { JsonOutput } from '../serdes/json/output.ts';
import type { RecordBatch } from '../sources/record-batch.ts';

/** Decodes a topic's keys, or its values. */
export interface PayloadDecoder {
  /** As chosen, or what `auto` guessed for the topic. Under `auto`, a record that is plainly another thing is read as that. */
  readonly kind: DecoderChoice['kind'];
  /**
   * Comes before the other calls on a batch, and fetches the schemas that it names. Gives no promise when there is
   * nothing to wait for. A registry's failure becomes those records' fault, and is forgotten after a moment.
   */
  prepare(batch: RecordBatch): Promise<void> | undefined;
  /** The prepared batch names a schema for which the registry has not answered. It decodes nothing to tell. */
  lacksSchema(batch: RecordBatch): boolean;
  /** Every payload of the batch reads as its own bytes do: as JSON, text or plain bytes. Quick enough for every batch. */
  isVerbatim(batch: RecordBatch): boolean;
  /** Never throws. */
  decode(batch: RecordBatch, index: number): Decoded;
  /**
   * The hot path: appends what `decode` would show, as JSON, and gives the type that its schema or format has. Appends
   * nothing and gives `undefined` for a payload that is null or verbatim. Throws `Undecodable`.
   */
  transcode(batch: RecordBatch, index: number, output: JsonOutput): SqlType | undefined;
  /** Of the payload that `transcode` has just appended. Under `bytes`, that is a string of hex digits. */
  readonly format: PayloadFormat;
  readonly schemaId: number | string | undefined;
  /** The registry still owes the schema that was last missed for its silence, so decoding again later may succeed. */
  readonly awaitsRegistry: boolean;
}
