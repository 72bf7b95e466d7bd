import type { Decoded, DecoderChoice, Decoders, PayloadFormat, Side } from '../../shared/decoding.ts';
import { attempt } from '../decoding/base-decoder.ts';
import type { PayloadDecoder } from '../decoding/decoder.ts';
import { cellJson } from '../formats/json-lines.ts';
import { FieldTree } from '../serdes/json/fields.ts';
import { JsonOutput, Literal, NULL, type ViewedBytes, viewOf } from '../serdes/json/output.ts';
import { faultOf, JsonScanner } from '../serdes/json/scanner.ts';
import { OPEN_ARRAY, OPEN_OBJECT, SPACE } from '../serdes/json/syntax.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import { ABSENT, type RecordBatch } from '../sources/record-batch.ts';
import type { OnFault, PayloadDecoders } from './record-test.ts';
import { headersJson } from './rows.ts';

const PARTITION = new Literal('{"partition":');
const OFFSET = new Literal(',"offset":');
const TIMESTAMP = new Literal(',"timestamp":');
const KEY = new Literal(',"key":');
const VALUE = new Literal(',"value":');
const NO_HEADERS = new Literal(',"headers":[]');
const END = new Literal('}\n');

/** The formats whose JSON a decoder writes itself. That of the others comes from the record, and needs checking. */
const WRITTEN_COMPACT: ReadonlySet<PayloadFormat> = new Set([
  'avro',
  'protobuf',
  'int32',
  'int64',
  'float',
  'double',
  'uuid',
]);

function hasControlByte(view: DataView, start: number, end: number): boolean {
  let found = 0;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    const four = view.getInt32(at, true);
    found |= (four - 0x20202020) & ~four;
  }
  for (; at < end; at++) if (view.getUint8(at) < SPACE) return true;
  return (found & 0x80808080) !== 0;
}

/** Writes the keys of records, or their values. */
class PayloadWriter {
  /** Of the last payload: the fields that say what it was. */
  format: Literal;
  notes = '';
  private readonly side: Side;
  private readonly choice: DecoderChoice['kind'];
  private readonly decoder: PayloadDecoder;
  private readonly onFault: OnFault;
  private readonly scanner = new JsonScanner(new FieldTree(false));
  private readonly formats = new Map<
    PayloadFormat,
    { readonly schemaId: Decoded['schemaId']; readonly field: Literal }
  >();
  private readonly asJson: Literal;
  private readonly asText: Literal;
  private readonly asNull: Literal;
  private readonly verbatim = new WeakMap<RecordBatch, boolean>();
  private target: ViewedBytes | undefined = undefined;
  private batch: RecordBatch | undefined = undefined;
  private isVerbatim = false;

  constructor(side: Side, choice: DecoderChoice['kind'], decoder: PayloadDecoder, onFault: OnFault) {
    this.side = side;
    this.choice = choice;
    this.decoder = decoder;
    this.onFault = onFault;
    this.asJson = this.formatField('json');
    this.asText = this.formatField('text');
    this.asNull = this.formatField('null');
    this.format = this.asNull;
  }

  write(batch: RecordBatch, index: number, start: number, length: number, output: JsonOutput): void {
    if (batch !== this.batch) {
      this.batch = batch;
      if (!this.verbatim.has(batch)) this.verbatim.set(batch, this.decoder.isVerbatim(batch));
      this.isVerbatim = this.verbatim.get(batch)!;
    }
    this.notes = '';
    if (length === ABSENT) {
      output.literal(NULL);
      this.format = this.asNull;
    } else {
      const isWritten = this.isVerbatim
        ? length > 0 && this.copy(batch.bytes, start, start + length, output)
        : this.transcode(batch, index, output);
      if (!isWritten) this.decode(batch, index, output);
    }
  }

  /** Most payloads are plainly JSON on one line, or plainly text, and go from bytes to bytes. */
  private copy(bytes: Buffer, start: number, end: number, output: JsonOutput): boolean {
    const { choice, scanner } = this;
    const { json } = scanner;
    const first = bytes[start]!;
    json.open(bytes, end);
    if (first <= SPACE) return false;
    const opensAsJson = first === OPEN_OBJECT || first === OPEN_ARRAY;
    if (choice === 'text' || (choice === 'auto' && !opensAsJson)) {
      this.format = this.asText;
      return !hasControlByte(json.view, start, end) && output.string(json, start, end);
    }
    if (!opensAsJson) return false;
    const fault =
      first === OPEN_OBJECT ? scanner.scan(bytes, start, end) : faultOf(json, start, json.skipValue(start, 0));
    if (fault !== undefined || (json.sawLayout && hasControlByte(json.view, start, end))) return false;
    this.format = this.asJson;
    this.copyText(json, start, end, output);
    return true;
  }

  /** In doubles, as a `Literal` is, since a call into Node would take longer than the copying. */
  private copyText({ bytes, view }: ViewedBytes, start: number, end: number, output: JsonOutput): void {
    if (end - start < 8) {
      output.copy(bytes, start, end);
      return;
    }
    output.reserve(end - start);
    if (this.target?.bytes !== output.bytes) this.target = { bytes: output.bytes, view: viewOf(output.bytes) };
    const target = this.target.view;
    const shift = output.length - start;
    const last = end - 8;
    for (let at = start; at < last; at += 8) target.setFloat64(at + shift, view.getFloat64(at, true), true);
    target.setFloat64(last + shift, view.getFloat64(last, true), true);
    output.length = end + shift;
  }

  /** From a schema's format straight into the output. False where it takes `decode` to say what the payload is. */
  private transcode(batch: RecordBatch, index: number, output: JsonOutput): boolean {
    const { decoder } = this;
    const { length } = output;
    const type = attempt(output, () => decoder.transcode(batch, index, output));
    if (type === undefined || type instanceof Undecodable || !WRITTEN_COMPACT.has(decoder.format)) {
      output.length = length;
      return false;
    }
    this.format = this.formatField(decoder.format, decoder.schemaId);
    return true;
  }

  private decode(batch: RecordBatch, index: number, output: JsonOutput): void {
    const { side } = this;
    const { cell, format, schemaId, fault } = this.decoder.decode(batch, index);
    output.text(cellJson(cell));
    this.format = this.formatField(format, schemaId);
    if (fault === undefined) return;
    this.notes = `,"${side}Error":${cellJson(fault)}`;
    this.onFault(batch, index, side, fault);
  }

  private formatField(format: PayloadFormat, schemaId?: Decoded['schemaId']): Literal {
    const { side, formats } = this;
    const last = formats.get(format);
    if (last && last.schemaId === schemaId) return last.field;
    const id = schemaId === undefined ? '' : `,"${side}SchemaId":${cellJson(schemaId)}`;
    const field = new Literal(`,"${side}Format":"${format}"${id}`);
    formats.set(format, { schemaId, field });
    return field;
  }
}

/** Writes records as the lines of `riffle read`. */
export class RecordLines {
  private output = new JsonOutput();
  private spare = new JsonOutput();
  private readonly key: PayloadWriter;
  private readonly value: PayloadWriter;

  constructor(chosen: Decoders, decoders: PayloadDecoders, onFault: OnFault) {
    this.key = new PayloadWriter('key', chosen.key.kind, decoders.key, onFault);
    this.value = new PayloadWriter('value', chosen.value.kind, decoders.value, onFault);
  }

  /** The lines so far. They are written over after the next call. */
  takeBytes(): Buffer {
    const { output, spare } = this;
    [this.output, this.spare] = [spare, output];
    spare.length = 0;
    return output.bytes.subarray(0, output.length);
  }

  write(batch: RecordBatch, index: number): void {
    const { output, key, value } = this;
    output.literal(PARTITION);
    output.integer(batch.partition);
    output.literal(OFFSET);
    const offset = batch.nearestOffset(index);
    output.integer(offset <= Number.MAX_SAFE_INTEGER ? offset : batch.offset(index));
    output.literal(TIMESTAMP);
    const timestamp = batch.timestamp(index);
    if (timestamp === ABSENT) output.literal(NULL);
    else output.integer(Number.isSafeInteger(timestamp) ? timestamp : BigInt(timestamp));
    output.literal(KEY);
    key.write(batch, index, batch.keyStart(index), batch.keyLength(index), output);
    output.literal(VALUE);
    value.write(batch, index, batch.valueStart(index), batch.valueLength(index), output);
    if (batch.headersStart(index) === ABSENT) output.literal(NO_HEADERS);
    else output.text(`,"headers":${headersJson(batch.headers(index))}`);
    output.literal(key.format);
    output.literal(value.format);
    if (key.notes !== '' || value.notes !== '') output.text(key.notes + value.notes);
    const fate = batch.transaction(index)?.() ?? 'committed';
    if (fate !== 'committed') output.ascii(`,"transaction":"${fate}"`);
    output.literal(END);
  }
}
