import type { Decoded, DecoderChoice, PayloadFormat, Side } from '../../shared/decoding.ts';
import type { SqlType } from '../../shared/types.ts';
import { counted } from '../../shared/wording.ts';
import type { SchemaId } from '../registry/framing.ts';
import type { Codec } from '../serdes/codec.ts';
import { JsonOutput } from '../serdes/json/output.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { asBytes, asWritten, jsonCell } from './cells.ts';
import type { PayloadDecoder } from './decoder.ts';
import { isPrintable, Payload } from './payloads.ts';

/** Decodes from `start` to the payload's end. Bytes that are left over would be hidden, so they are a fault. */
export function decodeWhole(codec: Codec, { bytes, end }: Payload, start: number, output: JsonOutput): SqlType {
  const left = end - codec.decode(bytes, start, end, output);
  if (left === 0) return codec.type;
  throw new Undecodable(`The value ends with ${counted(left, 'byte')} left over.`);
}

/** Gives the fault in place of throwing it, and takes back whatever was written before it. */
export function attempt<Result>(output: JsonOutput, write: () => Result): Result | Undecodable {
  const { length } = output;
  try {
    return write();
  } catch (error) {
    if (!(error instanceof Undecodable)) throw error;
    output.length = length;
    return error;
  }
}

/** Derives `decode` from the hot path, so that a search and the grid cannot disagree about a record. */
export abstract class BaseDecoder implements PayloadDecoder {
  abstract readonly kind: DecoderChoice['kind'];
  /** `write` notes here what the payload turned out to be. */
  format: PayloadFormat = 'bytes';
  schemaId: SchemaId | undefined = undefined;
  protected readonly payload: Payload;
  private readonly scratch = new JsonOutput();

  constructor(side: Side) {
    this.payload = new Payload(side);
  }

  get awaitsRegistry(): boolean {
    return false;
  }

  prepare(_batch: RecordBatch): Promise<void> | undefined {
    return undefined;
  }

  lacksSchema(_batch: RecordBatch): boolean {
    return false;
  }

  isVerbatim(_batch: RecordBatch): boolean {
    return false;
  }

  transcode(batch: RecordBatch, index: number, output: JsonOutput): SqlType | undefined {
    if (!this.payload.moveTo(batch, index)) return undefined;
    const { length } = output;
    this.schemaId = undefined;
    try {
      return this.write(this.payload, output);
    } catch (error) {
      output.length = length;
      throw error;
    }
  }

  decode(batch: RecordBatch, index: number): Decoded {
    const { payload, scratch } = this;
    if (!payload.moveTo(batch, index)) return { cell: null, format: 'null' };
    scratch.length = 0;
    this.schemaId = undefined;
    const type = attempt(scratch, () => this.write(payload, scratch));
    if (type === undefined) return this.verbatim(payload);
    const cell = type instanceof Undecodable ? type : jsonCell(scratch.bytes, 0, scratch.length);
    const decoded = cell instanceof Undecodable ? this.failed(payload, cell) : { cell, format: this.format };
    return this.schemaId === undefined ? decoded : { ...decoded, schemaId: this.schemaId };
  }

  /** As `transcode`, for a payload that is not null. */
  protected abstract write(payload: Payload, output: JsonOutput): SqlType | undefined;

  protected verbatim({ bytes, start, end }: Payload): Decoded {
    return asWritten(bytes, start, end);
  }

  protected failed(payload: Payload, { cause }: Undecodable): Decoded {
    const { bytes, start, end, contents } = payload;
    const isText = this.schemaId === undefined && isPrintable(payload);
    return { ...(isText ? asWritten(bytes, start, end) : asBytes(contents)), fault: cause };
  }
}
