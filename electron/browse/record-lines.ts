import type { DecoderChoice, Decoders, PayloadFormat, Side } from '../../shared/decoding.ts';
import type { PayloadDecoder } from '../decoding/decoder.ts';
import { cellJson } from '../formats/json-lines.ts';
import { FieldTree } from '../serdes/json/fields.ts';
import { faultOf, JsonScanner } from '../serdes/json/scanner.ts';
import { OPEN_ARRAY, OPEN_OBJECT, SPACE } from '../serdes/json/syntax.ts';
import { ABSENT, type RecordBatch } from '../sources/record-batch.ts';
import { Fragment, LineOutput } from './line-output.ts';
import type { OnFault, PayloadDecoders } from './record-test.ts';
import { headersJson } from './rows.ts';

/** For all that a line has besides its payloads, headers and faults. */
const FRAME_BYTES = 512;

const PARTITION = new Fragment('{"partition":');
const OFFSET = new Fragment(',"offset":');
const TIMESTAMP = new Fragment(',"timestamp":');
const KEY = new Fragment(',"key":');
const VALUE = new Fragment(',"value":');
const NULL = new Fragment('null');
const NO_HEADERS = new Fragment(',"headers":[]');
const END = new Fragment('}\n');

/** Writes the keys of records, or their values. */
class PayloadWriter {
  /** Of the last payload: the fields that say what it was. */
  format: Fragment;
  notes = '';
  private readonly side: Side;
  private readonly choice: DecoderChoice['kind'];
  private readonly decoder: PayloadDecoder;
  private readonly onFault: OnFault;
  private readonly scanner = new JsonScanner(new FieldTree(false));
  private readonly formats = new Map<PayloadFormat, Fragment>();
  private readonly asJson: Fragment;
  private readonly asText: Fragment;
  private readonly asNull: Fragment;
  private readonly verbatim = new WeakMap<RecordBatch, boolean>();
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

  write(batch: RecordBatch, index: number, start: number, length: number, output: LineOutput): void {
    if (batch !== this.batch) {
      this.batch = batch;
      this.isVerbatim = this.verbatim.get(batch) ?? this.decoder.isVerbatim(batch);
      this.verbatim.set(batch, this.isVerbatim);
    }
    this.notes = '';
    if (length === ABSENT) {
      output.fragment(NULL);
      this.format = this.asNull;
    } else if (!this.isVerbatim || length === 0 || !this.copy(batch.bytes, start, start + length, output)) {
      this.decode(batch, index, output);
    }
  }

  /** Most payloads are plainly JSON or plainly text, and go from bytes to bytes. */
  private copy(bytes: Buffer, start: number, end: number, output: LineOutput): boolean {
    const { choice, scanner } = this;
    const first = bytes[start]!;
    output.reserve((end - start) * 2 + FRAME_BYTES);
    if (choice === 'text' || (choice === 'auto' && first !== OPEN_OBJECT && first !== OPEN_ARRAY && first !== SPACE)) {
      this.format = this.asText;
      return output.quoted(bytes, start, end);
    }
    this.format = this.asJson;
    const { json } = scanner;
    if (first === OPEN_OBJECT)
      return scanner.scan(bytes, start, end) === undefined && output.oneLine(json.view, start, end);
    json.open(bytes, end);
    const isArray = first === OPEN_ARRAY && faultOf(json, start, json.skipValue(start, 0)) === undefined;
    return isArray && output.oneLine(json.view, start, end);
  }

  private decode(batch: RecordBatch, index: number, output: LineOutput): void {
    const { side } = this;
    const { cell, format, schemaId, fault } = this.decoder.decode(batch, index);
    output.text(cellJson(cell));
    output.reserve(FRAME_BYTES);
    this.format = this.formatField(format);
    if (schemaId !== undefined) this.notes += `,"${side}SchemaId":${cellJson(schemaId)}`;
    if (fault === undefined) return;
    this.notes += `,"${side}Error":${cellJson(fault)}`;
    this.onFault(batch, index, side, fault);
  }

  private formatField(format: PayloadFormat): Fragment {
    const field = this.formats.get(format) ?? new Fragment(`,"${this.side}Format":"${format}"`);
    this.formats.set(format, field);
    return field;
  }
}

/** Writes records as the lines of `riffle read`. */
export class RecordLines {
  readonly output = new LineOutput();
  private readonly key: PayloadWriter;
  private readonly value: PayloadWriter;

  constructor(chosen: Decoders, decoders: PayloadDecoders, onFault: OnFault) {
    this.key = new PayloadWriter('key', chosen.key.kind, decoders.key, onFault);
    this.value = new PayloadWriter('value', chosen.value.kind, decoders.value, onFault);
  }

  write(batch: RecordBatch, index: number): void {
    const { output, key, value } = this;
    output.reserve(FRAME_BYTES);
    output.fragment(PARTITION);
    output.wholeNumber(batch.partition);
    output.fragment(OFFSET);
    const offset = batch.nearestOffset(index);
    if (offset <= Number.MAX_SAFE_INTEGER) output.wholeNumber(offset);
    else output.text(String(batch.offset(index)));
    output.fragment(TIMESTAMP);
    const timestamp = batch.timestamp(index);
    if (timestamp >= 0 && timestamp <= Number.MAX_SAFE_INTEGER) output.wholeNumber(timestamp);
    else output.text(timestamp === ABSENT ? 'null' : String(timestamp));
    output.fragment(KEY);
    key.write(batch, index, batch.keyStart(index), batch.keyLength(index), output);
    output.fragment(VALUE);
    value.write(batch, index, batch.valueStart(index), batch.valueLength(index), output);
    if (batch.headersStart(index) === ABSENT) output.fragment(NO_HEADERS);
    else output.text(`,"headers":${headersJson(batch.headers(index))}`);
    output.reserve(FRAME_BYTES);
    output.fragment(key.format);
    output.fragment(value.format);
    const fate = batch.transaction(index)?.() ?? 'committed';
    if (key.notes !== '' || value.notes !== '' || fate !== 'committed') {
      output.text(key.notes + value.notes + (fate === 'committed' ? '' : `,"transaction":"${fate}"`));
      output.reserve(FRAME_BYTES);
    }
    output.fragment(END);
  }
}
