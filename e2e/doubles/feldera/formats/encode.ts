import {
  DuckDBBlobValue,
  DuckDBListValue,
  DuckDBMapValue,
  DuckDBStructValue,
  type DuckDBValue,
} from '@duckdb/node-api';
import Papa from 'papaparse';
import type { ColumnType, Field } from '../sql/types.ts';

export interface Style {
  readonly omitNulls: boolean;
  /** Timestamps have a `T`, and a VARIANT is a string. */
  readonly isAdHoc?: boolean;
}

export interface Delta {
  readonly weight: 1 | -1;
  readonly row: readonly DuckDBValue[];
}

/** The shortest digits that give this single-precision number back. */
function realText(value: number): string {
  for (let digits = 1; ; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
}

function valueJson(value: DuckDBValue, columnType: ColumnType, style: Style): string {
  const { type, component, value: valueType, fields } = columnType;
  if (value === null || (typeof value === 'number' && !Number.isFinite(value))) return 'null';
  if (value instanceof DuckDBBlobValue) return `[${value.bytes.join(',')}]`;
  if (value instanceof DuckDBListValue && component)
    return `[${value.items.map((item) => valueJson(item, component, style))}]`;
  if (value instanceof DuckDBStructValue && fields) {
    return rowJson(
      fields.map(({ name }) => value.entries[name] ?? null),
      fields,
      style,
    );
  }
  if (value instanceof DuckDBMapValue && valueType) {
    return `{${value.entries.map((entry) => `${JSON.stringify(String(entry.key))}:${valueJson(entry.value, valueType, style)}`)}}`;
  }
  const text = String(value);
  if (type === 'REAL') return realText(Number(value));
  if (/INT|DOUBLE|DECIMAL|BOOLEAN/.test(type) || (type === 'VARIANT' && !style.isAdHoc)) return text;
  return JSON.stringify(type === 'TIMESTAMP' && style.isAdHoc ? text.replace(' ', 'T') : text);
}

export function rowJson(row: readonly DuckDBValue[], fields: readonly Field[], style: Style): string {
  const members = fields.flatMap(({ name, columntype }, at) => {
    const value = row[at] ?? null;
    return value === null && style.omitNulls ? [] : `${JSON.stringify(name)}:${valueJson(value, columntype, style)}`;
  });
  return `{${members}}`;
}

export function deltaJson({ weight, row }: Delta, fields: readonly Field[], style: Style): string {
  return `{"${weight > 0 ? 'insert' : 'delete'}":${rowJson(row, fields, style)}}`;
}

export function deltasCsv(deltas: readonly Delta[]): string {
  const rows = deltas.map(({ weight, row }) => [...row.map((value) => String(value ?? '')), weight]);
  return `${Papa.unparse(rows, { newline: '\n' })}\n`;
}

export function* slices<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
