import type { DecoderChoice, Side } from '../../../shared/decoding.ts';
import type { SqlType } from '../../../shared/types.ts';
import { attempt } from '../../decoding/base-decoder.ts';
import { asBytes, jsonCell } from '../../decoding/cells.ts';
import type { PayloadDecoder } from '../../decoding/decoder.ts';
import { cellJson } from '../../formats/json-lines.ts';
import type { JsonOutput } from '../../serdes/json/output.ts';
import { JsonSyntax, OPEN_ARRAY, OPEN_OBJECT, SPACE } from '../../serdes/json/syntax.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import { ABSENT, type RecordBatch } from '../../sources/record-batch.ts';

const NO_SCHEMA: SqlType = { kind: 'JSON' };

/** Writes the keys of records as JSON, or their values. */
export class PayloadJson {
  readonly schemas = new Set<SqlType>();
  private readonly side: Side;
  private readonly decoder: PayloadDecoder;
  private readonly isChosen: boolean;
  private readonly isKnownJson: boolean;
  private readonly source = new JsonSyntax();
  private isVerbatim = false;

  constructor(side: Side, decoder: PayloadDecoder, choice: DecoderChoice | undefined, sourceIsJson: boolean) {
    this.side = side;
    this.decoder = decoder;
    this.isChosen = choice !== undefined && choice.kind !== 'auto';
    this.isKnownJson = sourceIsJson && !this.isChosen;
  }

  /** Values that are meant to be JSON are left for the shredder to check. */
  private get expectsJson(): boolean {
    return this.side === 'value' && (this.isKnownJson || this.decoder.kind === 'json');
  }

  /** Comes before a batch's payloads. Says whether their bytes are their JSON, and whether any needs a decoder. */
  open(batch: RecordBatch): 'json' | 'plain' | 'encoded' {
    this.source.open(batch.bytes, batch.bytes.length);
    this.isVerbatim = this.decoder.isVerbatim(batch);
    if (!this.isVerbatim) return 'encoded';
    if (!this.schemas.has(NO_SCHEMA) && this.hasPayload(batch)) this.schemas.add(NO_SCHEMA);
    return this.expectsJson ? 'json' : 'plain';
  }

  /** For a payload that is not null. Gives the reason if it cannot be decoded. */
  write(batch: RecordBatch, index: number, start: number, end: number, output: JsonOutput): string | undefined {
    if (this.isVerbatim) return this.writeVerbatim(batch, index, start, end, output);
    const { decoder } = this;
    const { length } = output;
    const type = attempt(output, () => decoder.transcode(batch, index, output));
    if (type instanceof Undecodable) return type.cause;
    if (type === undefined) {
      this.schemas.add(NO_SCHEMA);
      return this.writeVerbatim(batch, index, start, end, output);
    }
    if (decoder.format === 'bytes') {
      output.length = length;
      output.text(cellJson(asBytes(batch.bytes.subarray(start, end)).cell));
      return undefined;
    }
    this.schemas.add(type);
    const mayBeInvalid = decoder.format === 'json-schema' || decoder.format === 'json-in-string';
    if (this.side === 'value' || !mayBeInvalid) return undefined;
    const cell = jsonCell(output.bytes, length, output.length);
    if (cell instanceof Undecodable) return cell.cause;
    output.length = length;
    output.text(cellJson(cell));
    return undefined;
  }

  /** A batch of tombstones says nothing against a schema's types. */
  private hasPayload(batch: RecordBatch): boolean {
    for (let index = 0; index < batch.count; index++)
      if ((this.side === 'key' ? batch.keyLength(index) : batch.valueLength(index)) !== ABSENT) return true;
    return false;
  }

  private writeVerbatim(
    batch: RecordBatch,
    index: number,
    start: number,
    end: number,
    output: JsonOutput,
  ): string | undefined {
    const { decoder, isChosen } = this;
    if (this.expectsJson) {
      output.copy(batch.bytes, start, end);
      return undefined;
    }
    const first = batch.bytes[start]!;
    const looksLikeText = first > SPACE && first !== OPEN_OBJECT && first !== OPEN_ARRAY;
    if (decoder.kind === 'text' && (isChosen || looksLikeText) && output.string(this.source, start, end))
      return undefined;
    const { cell, fault } = decoder.decode(batch, index);
    output.text(cellJson(cell));
    // Such a key is kept as its text or bytes.
    return this.side === 'key' ? undefined : fault;
  }
}
