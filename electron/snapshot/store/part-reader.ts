import { JsonOutput, Literal, type ViewedBytes, viewOf } from '../../serdes/json/output.ts';
import { CLOSE_OBJECT, COMMA, OPEN_OBJECT } from '../../serdes/json/syntax.ts';
import { ABSENT, RecordBatch, type RecordHeader } from '../../sources/record-batch.ts';
import { restoreHeaders } from './headers.ts';
import type { Part } from './manifest.ts';
import { writeShortNumber } from './numbers.ts';
import { dictionaryOf, type PartIndex } from './parquet.ts';
import { jsonColumn, KEY, numberColumn, type Place, SCALES, textColumn, VALUE } from './places.ts';
import { LONG_SIZE } from './token-column.ts';
import { TokenReader } from './token-reader.ts';

const BATCH_ROWS = 4096;

interface PlaceReader {
  readonly label: Literal;
  readonly text: TokenReader | undefined;
  readonly json: TokenReader | undefined;
  readonly numbers: readonly { readonly scale: number; readonly column: TokenReader }[];
}

/** Puts a part's records together again. Their fields come in the order in which the snapshot first met them. */
export class PartReader {
  private readonly source: ViewedBytes;
  private readonly rows: number;
  private readonly index: PartIndex;
  private readonly key: PlaceReader;
  private readonly value: PlaceReader;
  private readonly fields: readonly PlaceReader[];
  private readonly rest: TokenReader | undefined;
  private readonly tombstones: TokenReader | undefined;
  private readonly headers: TokenReader | undefined;

  constructor(part: Part, bytes: Buffer, places: readonly Place[]) {
    this.source = { bytes, view: viewOf(bytes) };
    this.rows = part.rows;
    const index = JSON.parse(bytes.toString('utf8', ...part.index)) as PartIndex;
    this.index = index;
    const column = (name: string, size?: number): TokenReader | undefined =>
      index[name] === undefined
        ? undefined
        : new TokenReader(bytes, index[name], { size, dictionary: index[dictionaryOf(name)] });
    const reader = (id: number, label = ''): PlaceReader => ({
      label: new Literal(label),
      text: column(textColumn(id)),
      json: column(jsonColumn(id)),
      numbers: SCALES.flatMap((scale) => {
        const numbers = column(numberColumn(id, scale), LONG_SIZE);
        return numbers ? { scale, column: numbers } : [];
      }),
    });
    this.key = reader(KEY);
    this.value = reader(VALUE);
    this.fields = places
      .flatMap(({ parent, role, name }, id) =>
        parent === VALUE && role === 'field' ? reader(id, `,${JSON.stringify(name)}:`) : [],
      )
      .filter(({ text, json, numbers }) => text ?? json ?? numbers[0]);
    this.rest = column('rest');
    this.tombstones = column('tombstone');
    this.headers = column('headers');
  }

  *batches(): Iterable<RecordBatch> {
    const { view } = this.source;
    const partitionAt = (row: number): number => view.getInt32(this.index.partition! + row * 4, true);
    for (let first = 0, end = 0; first < this.rows; first = end) {
      const partition = partitionAt(first);
      const last = Math.min(this.rows, first + BATCH_ROWS);
      while (end < last && partitionAt(end) === partition) end++;
      yield this.batch(partition, first, end);
    }
  }

  private batch(partition: number, first: number, end: number): RecordBatch {
    const output = new JsonOutput();
    const headerTexts: string[] = [];
    const offsetAt = (row: number): bigint => this.long('offset', row) ?? BigInt(row);
    const base = offsetAt(first);
    const rows: Parameters<RecordBatch['add']>[] = [];
    for (let row = first; row < end; row++) {
      const keyStart = output.length;
      const keyLength = this.write(this.key, output) ? output.length - keyStart : ABSENT;
      const valueStart = output.length;
      this.writeValue(output);
      const valueLength = this.tombstones?.next() ? ABSENT : output.length - valueStart;
      const { headers } = this;
      const header = headers?.next()
        ? headerTexts.push(this.source.bytes.toString('utf8', headers.start, headers.end)) - 1
        : ABSENT;
      const time = Number(this.long('time', row) ?? ABSENT);
      rows.push([Number(offsetAt(row) - base), time, keyStart, keyLength, valueStart, valueLength, header]);
    }
    const readHeaders = (_: Buffer, at: number): RecordHeader[] => restoreHeaders(headerTexts[at]!);
    const batch = new RecordBatch(partition, output.bytes.subarray(0, output.length), base, rows.length, readHeaders);
    for (const row of rows) batch.add(...row);
    return batch;
  }

  private long(column: string, row: number): bigint | undefined {
    const page = this.index[column];
    return page === undefined ? undefined : this.source.view.getBigInt64(page + row * 8, true);
  }

  private writeValue(output: JsonOutput): void {
    const { rest } = this;
    const start = output.length;
    // Every column moves on by a row, though a record has fields or else a value of another kind.
    for (const field of this.fields) this.write(field, output);
    if (rest?.next()) {
      output.byte(COMMA);
      output.copy(this.source.bytes, rest.start + 1, rest.end - 1);
    }
    if (this.write(this.value, output)) return;
    if (output.length === start) output.byte(OPEN_OBJECT);
    else output.bytes[start] = OPEN_OBJECT;
    output.byte(CLOSE_OBJECT);
  }

  private write({ label, text, json, numbers }: PlaceReader, output: JsonOutput): boolean {
    const isText = text?.next();
    const isJson = json?.next();
    let number: (typeof numbers)[number] | undefined;
    for (const each of numbers) if (each.column.next()) number = each;
    if (!isText && !isJson && !number) return false;
    output.literal(label);
    if (number) writeShortNumber(output, Number(this.source.view.getBigInt64(number.column.start, true)), number.scale);
    else if (isText) output.string(this.source, text!.start, text!.end);
    else output.copy(this.source.bytes, json!.start, json!.end);
    return true;
  }
}
