import type { Decoded, Side } from '../../shared/decoding.ts';
import type { SqlType } from '../../shared/types.ts';
import { decodeEnvelope, isEnvelope } from '../serdes/connect/envelope.ts';
import type { JsonOutput } from '../serdes/json/output.ts';
import { PRIMITIVES } from '../serdes/primitives.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { BaseDecoder, decodeWhole } from './base-decoder.ts';
import { asBytes, asText, jsonCell } from './cells.ts';
import type { Payload } from './payloads.ts';

export class PlainTextDecoder extends BaseDecoder {
  readonly kind: 'text' | 'json' = 'text';

  override isVerbatim(): boolean {
    return true;
  }

  protected write(): undefined {
    return undefined;
  }

  protected override verbatim({ contents }: Payload): Decoded {
    const decoded = asText(contents);
    return decoded.format === 'text' ? decoded : { ...decoded, fault: 'The bytes are not valid UTF-8.' };
  }
}

export class JsonDecoder extends PlainTextDecoder {
  override readonly kind = 'json';

  protected override verbatim(payload: Payload): Decoded {
    const cell = jsonCell(payload.bytes, payload.start, payload.end);
    if (cell instanceof Undecodable) return this.failed(payload, cell);
    // As a cell, JSON's null would pass for a tombstone.
    return cell === null ? asText(payload.contents) : { cell, format: 'json' };
  }
}

export class HexDecoder extends BaseDecoder {
  readonly kind = 'hex';

  override decode(batch: RecordBatch, index: number): Decoded {
    return this.payload.moveTo(batch, index) ? asBytes(this.payload.contents) : super.decode(batch, index);
  }

  protected write(payload: Payload, output: JsonOutput): SqlType {
    return decodeWhole(PRIMITIVES.hex, payload, payload.start, output);
  }
}

export class PrimitiveDecoder extends BaseDecoder {
  readonly kind: 'int32' | 'int64' | 'float' | 'double' | 'uuid' | 'jsonInString';

  constructor(side: Side, kind: PrimitiveDecoder['kind']) {
    super(side);
    this.kind = kind;
    this.format = kind === 'jsonInString' ? 'json-in-string' : kind;
  }

  protected write(payload: Payload, output: JsonOutput): SqlType {
    return decodeWhole(PRIMITIVES[this.kind], payload, payload.start, output);
  }
}

export class ConnectDecoder extends BaseDecoder {
  readonly kind = 'connect';

  protected write({ bytes, start, end }: Payload, output: JsonOutput): SqlType {
    if (!isEnvelope(bytes, start, end)) throw new Undecodable('This is not a schema-and-payload envelope.');
    this.format = 'connect';
    return decodeEnvelope(bytes, start, end, output);
  }
}
