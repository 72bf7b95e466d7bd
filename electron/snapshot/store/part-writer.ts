import { viewOf } from '../../serdes/json/output.ts';
import { asBuffer } from '../../sources/packed-records.ts';
import type { Wanted } from '../snapshot.ts';
import { type Chunk, SPAN } from './chunk.ts';
import type { Layout } from './layout.ts';
import type { Part } from './manifest.ts';
import { type ParquetColumn, writeParquet } from './parquet.ts';
import { jsonColumn, numberColumn, objectColumn, textColumn } from './places.ts';
import { Shredder } from './shredder.ts';
import { TokenColumn } from './token-column.ts';
import { type Wants, wantsOf } from './wanted.ts';

export interface Written {
  /** Absent where every record had a fault. */
  readonly part: Part | undefined;
  readonly columns: readonly string[];
  /** Why each of these rows of the chunk was left out. */
  readonly faults: ReadonlyMap<number, string>;
}

/** Turns chunks into parts, on whichever thread. */
export class PartWriter {
  private readonly layout: Layout;
  private readonly wants: Wants;
  private readonly shredder: Shredder;
  private readonly headers = new TokenColumn();
  private readonly tombstones = new TokenColumn();

  constructor(layout: Layout, only: Wanted | undefined) {
    this.layout = layout;
    this.wants = wantsOf(only);
    this.shredder = new Shredder(layout, this.wants);
  }

  write(chunk: Chunk, path: string): Written {
    for (const [, column] of this.tokenColumns()) column.clear();
    const faults = this.shred(chunk);
    const rows = chunk.rows - faults.size;
    if (rows === 0) return { part: undefined, columns: [], faults };

    const numbers = (name: string, all: Int32Array, width: 1 | 2): ParquetColumn => {
      const used = all.subarray(0, chunk.rows * width);
      const kept = faults.size === 0 ? used : used.filter((_, at) => !faults.has(Math.floor(at / width)));
      return { name, type: width === 1 ? 'int32' : 'int64', page: [new Uint8Array(kept.buffer, 0, kept.byteLength)] };
    };
    const columns = [numbers('partition', chunk.partitions, 1)];
    if (this.wants.recordColumn('ROWOFFSET')) columns.push(numbers('offset', chunk.offsets, 2));
    if (this.wants.recordColumn('ROWTIME')) columns.push(numbers('time', chunk.times, 2));
    for (const [name, column, scale] of this.tokenColumns()) {
      if (!column.isEmpty)
        columns.push({ name, type: scale === undefined ? 'text' : 'decimal', scale, ...column.pages(rows) });
    }
    return { part: writeParquet(path, rows, columns), columns: columns.map(({ name }) => name), faults };
  }

  private shred(chunk: Chunk): Map<number, string> {
    const { shredder, headers, tombstones } = this;
    const { spans, rows } = chunk;
    const bytes = asBuffer(chunk.bytes);
    const source = { bytes, view: viewOf(bytes) };
    const faults = new Map<number, string>();
    shredder.open(bytes);
    for (let index = 0, row = 0; index < rows; index++) {
      const at = index * SPAN.size;
      const value = spans[at + SPAN.value]!;
      if (value < 0) tombstones.add(row, source, 0, 0);
      else {
        const fault = shredder.value(row, value, spans[at + SPAN.value + 1]!);
        if (fault !== undefined) {
          faults.set(index, fault);
          continue;
        }
      }
      const key = spans[at + SPAN.key]!;
      if (key >= 0) shredder.key(row, key, spans[at + SPAN.key + 1]!);
      const header = spans[at + SPAN.headers]!;
      if (header >= 0) headers.add(row, source, header, spans[at + SPAN.headers + 1]!);
      row++;
    }
    return faults;
  }

  private *tokenColumns(): Iterable<[name: string, column: TokenColumn, scale?: number]> {
    yield ['headers', this.headers];
    yield ['tombstone', this.tombstones];
    yield ['rest', this.shredder.rest];
    for (const { id, text, json, numbers, isObject } of this.layout.sites) {
      if (text) yield [textColumn(id), text];
      if (json) yield [jsonColumn(id), json];
      for (const [scale, column] of numbers.entries()) if (column) yield [numberColumn(id, scale), column, scale];
      if (isObject) yield [objectColumn(id), isObject];
    }
  }
}
