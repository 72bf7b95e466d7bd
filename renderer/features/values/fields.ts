import type { RecordDetail, RecordField } from '../../../shared/browse.ts';
import type { Cell } from '../../../shared/cell.ts';
import { type Path, pathText } from '../../../shared/field-label.ts';
import { hexOf } from '../../../shared/hex.ts';
import { type Entry, jsonEntries } from '../../../shared/json-entries.ts';
import { enquote, quoteIdentifier } from '../../../shared/ksql/quoting.ts';

export function jsonText(cell: Cell): string | undefined {
  return typeof cell === 'object' && cell?.kind === 'json' ? cell.text : undefined;
}

export function isArray(cell: Cell): boolean {
  return jsonText(cell)?.startsWith('[') ?? false;
}

/** None for what is neither an object nor an array. */
export function membersOf(cell: Cell): Entry[] {
  const json = jsonText(cell);
  return json === undefined ? [] : jsonEntries(json);
}

/** Tells fields apart, which their labels may not. */
export function fieldId(field: RecordField): string {
  return JSON.stringify([field.in, field.in === 'header' ? field.name : field.path]);
}

/** For a path that starts at a column. Arrays count from 1 in ksql. */
export function ksqlPath(path: Path): string {
  return path
    .map((step, at) => (typeof step === 'number' ? `[${step + 1}]` : `${at ? '->' : ''}${quoteIdentifier(step)}`))
    .join('');
}

/** A header has none until a stream declares it. */
export function ksqlOf(field: RecordField): string | undefined {
  if (field.in === 'header') return undefined;
  if (field.in === 'value' && typeof field.path[0] === 'string') return ksqlPath(field.path);
  const whole = field.in === 'key' ? 'ROWKEY' : 'ROWVAL';
  return field.path.length === 0 ? whole : `EXTRACTJSONFIELD(${whole}, ${enquote(`$${pathText(field.path)}`, "'")})`;
}

/** Text where the bytes are UTF-8. */
export function bytesCell(bytes: Uint8Array | null): Cell {
  if (!bytes) return null;
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return { kind: 'bytes', hex: hexOf(bytes) };
  }
}

export function cellOf(record: RecordDetail, field: RecordField): Cell {
  if (field.in === 'header') {
    const header = record.headers.findLast(([name]) => name === field.name);
    return header && bytesCell(header[1]);
  }
  let { cell } = record[field.in];
  for (const step of field.path) {
    if (isArray(cell) !== (typeof step === 'number')) return undefined;
    cell = membersOf(cell).findLast(([name]) => name === String(step))?.[1];
  }
  return cell;
}
