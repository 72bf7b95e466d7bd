import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { Part } from './manifest.ts';
import { i32, i64, list, struct, type Thrift, text } from './thrift.ts';

// The least of Parquet: one row group, and one uncompressed page to a column, plain or with a dictionary. A column's bytes then go to the
// file just as they were gathered, where a library would want a JavaScript value for each cell.

const MAGIC = Buffer.from('PAR1');
const TYPES = { int32: 1, int64: 2, decimal: 2, text: 6 } as const;
const [REQUIRED, OPTIONAL] = [i32(0), i32(1)];
const [PLAIN, RLE, INDEXES] = [i32(0), i32(3), i32(8)];
const DICTIONARY_PAGE = i32(2);
const [DATA_PAGE, UNCOMPRESSED, UTF8, DECIMAL] = [i32(0), i32(0), i32(0), i32(5)];
const DECIMAL_DIGITS = i32(18);

export interface Pages {
  /** The body of the page, in pieces. */
  readonly page: readonly Uint8Array[];
  readonly dictionary?: { readonly entries: number; readonly values: Uint8Array };
}

export interface ParquetColumn extends Pages {
  readonly name: string;
  /** Text and decimals may be null, and integers may not. */
  readonly type: keyof typeof TYPES;
  readonly scale?: number;
}

/** Where each column's page begins, which spares Riffle's own reader the footer. */
export type PartIndex = Record<string, number>;

export function dictionaryOf(column: string): string {
  return `${column} dictionary`;
}

function schemaOf({ name, type, scale = 0 }: ParquetColumn): Thrift {
  const element = { 1: i32(TYPES[type]), 3: REQUIRED, 4: text(name) };
  if (type === 'decimal') return struct({ ...element, 3: OPTIONAL, 6: DECIMAL, 7: i32(scale), 8: DECIMAL_DIGITS });
  return struct(type === 'text' ? { ...element, 3: OPTIONAL, 6: UTF8 } : element);
}

export function writeParquet(path: string, rows: number, columns: readonly ParquetColumn[]): Part {
  const file = openSync(path, 'wx', 0o600);
  let position = 0;
  const write = (bytes: Uint8Array): void => {
    writeFileSync(file, bytes);
    position += bytes.length;
  };
  const index: PartIndex = {};

  function writePage(name: string, pieces: readonly Uint8Array[], header: Record<number, Thrift>): void {
    const size = i32(pieces.reduce((sum, { length }) => sum + length, 0));
    write(Buffer.from(struct({ ...header, 2: size, 3: size }).bytes));
    index[name] = position;
    for (const piece of pieces) write(piece);
  }

  function writeColumn({ name, type, page, dictionary }: ParquetColumn): Thrift {
    const start = position;
    if (dictionary) {
      const header = { 1: DICTIONARY_PAGE, 7: struct({ 1: i32(dictionary.entries), 2: PLAIN }) };
      writePage(dictionaryOf(name), [dictionary.values], header);
    }
    const where: Record<number, Thrift> = dictionary ? { 9: i64(position), 11: i64(start) } : { 9: i64(start) };
    const encoding = dictionary ? INDEXES : PLAIN;
    writePage(name, page, { 1: DATA_PAGE, 5: struct({ 1: i32(rows), 2: encoding, 3: RLE, 4: RLE }) });
    const size = i64(position - start);
    const what = { 1: i32(TYPES[type]), 2: list([encoding, RLE]), 3: list([text(name)]), 4: UNCOMPRESSED };
    return struct({ 2: i64(start), 3: struct({ ...what, 5: i64(rows), 6: size, 7: size, ...where }) });
  }

  try {
    write(MAGIC);
    const group = struct({ 1: list(columns.map(writeColumn)), 2: i64(position), 3: i64(rows) });
    const indexStart = position;
    write(Buffer.from(JSON.stringify(index)));
    const indexEnd = position;
    const schema = list([struct({ 4: text('part'), 5: i32(columns.length) }), ...columns.map(schemaOf)]);
    const footer = Buffer.from(struct({ 1: i32(1), 2: schema, 3: i64(rows), 4: list([group]) }).bytes);
    write(Buffer.concat([footer, Buffer.from(Int32Array.of(footer.length).buffer), MAGIC]));
    return { path, rows, bytes: position, index: [indexStart, indexEnd] };
  } finally {
    closeSync(file);
  }
}
