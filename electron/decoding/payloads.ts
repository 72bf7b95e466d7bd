import { isUtf8 } from 'node:buffer';
import type { Side } from '../../shared/decoding.ts';
import { readSchemaId, type SchemaId, schemaIdHeader, schemaIdSize } from '../registry/framing.ts';
import { SPACE } from '../serdes/json/syntax.ts';
import { ABSENT, type RecordBatch } from '../sources/record-batch.ts';

const SAMPLE_SIZE = 1000;
const LOOKED_AT_BYTES = 256;
const WHITE_SPACE = [0x09, 0x0a, 0x0d];
const SEPARATORS = [0x01, 0x02, 0x03, 0x0b, 0x0c, 0x1c, 0x1d, 0x1e, 0x1f];
const ESCAPE = 0x1b;
const LONGEST_NUMBER = 8;

/** Where a key or value lies. The hot path moves one of these from record to record. */
export class Payload {
  bytes: Buffer = Buffer.alloc(0);
  start = 0;
  end = 0;
  /** The value of the header that names its schema. */
  header: Buffer | undefined = undefined;
  private readonly side: Side;

  constructor(side: Side) {
    this.side = side;
  }

  /** False if it is null. */
  moveTo(batch: RecordBatch, index: number): boolean {
    const isKey = this.side === 'key';
    const length = isKey ? batch.keyLength(index) : batch.valueLength(index);
    if (length === ABSENT) return false;
    this.bytes = batch.bytes;
    this.start = isKey ? batch.keyStart(index) : batch.valueStart(index);
    this.end = this.start + length;
    this.header = batch.namesSchemas ? schemaIdHeader(batch.headers(index), this.side) : undefined;
    return true;
  }

  get length(): number {
    return this.end - this.start;
  }

  get contents(): Buffer {
    return this.bytes.subarray(this.start, this.end);
  }

  get schemaId(): SchemaId | undefined {
    return this.header ? readSchemaId(this.header) : readSchemaId(this.bytes, this.start, this.end);
  }

  /** Where it goes on after a prefix with its `id`. */
  afterId(id: SchemaId): number {
    return this.header ? this.start : this.start + schemaIdSize(id);
  }

  /** One that outlasts its batch. */
  copy(): Payload {
    const copy = new Payload(this.side);
    copy.bytes = Buffer.from(this.contents);
    copy.end = this.length;
    copy.header = this.header && Buffer.from(this.header);
    return copy;
  }
}

/** Some payloads of any binary format are valid UTF-8 by chance, but seldom free of control characters too. */
export function isPrintable({ contents }: Payload): boolean {
  const isControl = (byte: number): boolean => byte < SPACE && !WHITE_SPACE.includes(byte);
  return !contents.subarray(0, LOOKED_AT_BYTES).some(isControl) && isUtf8(contents);
}

/** Also coloured logs, and text with FIX's, Hive's or ASCII's separators. Protobuf opens with a control character. */
export function isText(payload: Payload): boolean {
  if (isPrintable(payload)) return true;
  const { contents } = payload;
  const isStray = (byte: number, at: number): boolean =>
    byte < SPACE && byte !== ESCAPE && (at === 0 || !(WHITE_SPACE.includes(byte) || SEPARATORS.includes(byte)));
  return contents.length > LONGEST_NUMBER && !contents.subarray(0, LOOKED_AT_BYTES).some(isStray) && isUtf8(contents);
}

/** The payloads that say something of their format, which null and empty ones do not, from all over the batches. */
export function samplePayloads(batches: readonly RecordBatch[], side: Side): Payload[] {
  const sample: Payload[] = [];
  let payload = new Payload(side);
  for (const batch of batches) {
    const enough = sample.length + Math.ceil(SAMPLE_SIZE / batches.length);
    for (let index = 0; index < batch.count && sample.length < enough; index++) {
      if (!payload.moveTo(batch, index) || (payload.length === 0 && !payload.header)) continue;
      sample.push(payload);
      payload = new Payload(side);
    }
  }
  return sample;
}
