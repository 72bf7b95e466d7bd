import { deserialize, serialize } from 'node:v8';
import type { Cell } from '../../shared/cell.ts';
import type { RecordOrigin, Row } from '../../shared/result.ts';
import type { SpoolCodec } from './log-spool.ts';

const BYTES_PER_CELL = 16;
const ORIGIN_FIELDS = 6;
const OBJECT_KINDS = ['number', 'json', 'bytes'] as const;

type OriginFields = [number, string, number | null, Cell, RecordOrigin['headers'], boolean];

function cellSize(cell: Cell): number {
  if (typeof cell === 'string') return BYTES_PER_CELL + cell.length;
  if (typeof cell !== 'object' || cell === null) return BYTES_PER_CELL;
  return BYTES_PER_CELL + (cell.kind === 'bytes' ? cell.hex : cell.text).length;
}

function rowSize({ cells, origin }: Row): number {
  let size = BYTES_PER_CELL;
  for (const cell of cells) size += cellSize(cell);
  if (!origin) return size;
  for (const [name, value] of origin.headers) size += name.length + cellSize(value);
  return size + cellSize(origin.key);
}

/** V8's format keeps every value as it is, which JSON would not. It writes one flat array far faster than objects. */
function encodeRows(rows: readonly Row[]): Buffer {
  const values: unknown[] = [];
  /** For each cell that is an object, its place in `values`, which holds only its text, and then its kind. */
  const objects: number[] = [];
  for (const { cells, origin } of rows) {
    values.push(cells.length);
    for (const cell of cells) {
      if (typeof cell !== 'object' || cell === null) {
        values.push(cell);
        continue;
      }
      objects.push(values.length, OBJECT_KINDS.indexOf(cell.kind));
      values.push(cell.kind === 'bytes' ? cell.hex : cell.text);
    }
    if (origin) {
      values.push(origin.partition, origin.offset, origin.timestamp, origin.key, origin.headers, origin.tombstone);
    } else {
      values.push(null);
    }
  }
  return serialize([values, objects]);
}

function decodeRows(bytes: Buffer): Row[] {
  const [values, objects]: [unknown[], number[]] = deserialize(bytes);
  for (let index = 0; index < objects.length; index += 2) {
    const place = objects[index] as number;
    const kind = OBJECT_KINDS[objects[index + 1] as number];
    values[place] = kind === 'bytes' ? { kind, hex: values[place] } : { kind, text: values[place] };
  }
  const rows: Row[] = [];
  let at = 0;
  while (at < values.length) {
    const originAt = at + 1 + (values[at] as number);
    const cells = values.slice(at + 1, originAt) as Cell[];
    if (values[originAt] === null) {
      at = originAt + 1;
      rows.push({ cells });
    } else {
      at = originAt + ORIGIN_FIELDS;
      const [partition, offset, timestamp, key, headers, tombstone] = values.slice(originAt, at) as OriginFields;
      rows.push({ cells, origin: { partition, offset, timestamp, key, headers, tombstone } });
    }
  }
  return rows;
}

export const ROW_CODEC: SpoolCodec<Row> = { size: rowSize, encode: encodeRows, decode: decodeRows };
