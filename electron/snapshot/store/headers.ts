import { isUtf8 } from 'node:buffer';
import type { RecordHeader } from '../../sources/record-batch.ts';

/** `base64` takes the place of a value that is not text. */
interface StoredHeader {
  readonly key: string;
  readonly value?: string;
  readonly base64?: string;
}

export function isBinary([, value]: RecordHeader): boolean {
  return value !== null && !isUtf8(value);
}

export function storeHeaders(headers: readonly RecordHeader[]): string {
  const stored = headers.map((header): StoredHeader => {
    const [key, value] = header;
    return isBinary(header) ? { key, base64: value?.toString('base64') } : { key, value: value?.toString() };
  });
  return JSON.stringify(stored);
}

export function restoreHeaders(json: string): RecordHeader[] {
  return (JSON.parse(json) as StoredHeader[]).map(({ key, value, base64 }) => {
    if (base64 !== undefined) return [key, Buffer.from(base64, 'base64')];
    return [key, value === undefined ? null : Buffer.from(value)];
  });
}

/** The headers as DuckDB reads them from `column`. Values are text unless one in the snapshot is not. */
export function headersColumn(column: string, hasBinary: boolean): { sql: string; type: string } {
  const read = (fields: string): string => `from_json(coalesce(${column}, '[]'), '"STRUCT(${fields})[]"')`;
  if (!hasBinary) return { sql: read('key VARCHAR, value VARCHAR'), type: 'STRUCT("key" VARCHAR, "value" VARCHAR)[]' };
  const header = "{'key': h.key, 'value': coalesce(encode(h.value), from_base64(h.base64))}";
  return {
    sql: `list_transform(${read('key VARCHAR, value VARCHAR, base64 VARCHAR')}, lambda h: ${header})`,
    type: 'STRUCT("key" VARCHAR, "value" BLOB)[]',
  };
}
