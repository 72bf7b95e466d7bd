import type { RecordDetail, RecordField } from '../../../shared/browse.ts';
import type { Cell } from '../../../shared/cell.ts';
import { enquote, quoteIdentifier } from '../../../shared/ksql/quoting.ts';
import { type Entry, jsonEntries } from './json-entries.ts';

export type Path = readonly (string | number)[];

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

/** `.items[0].sku` */
export function pathText(path: Path): string {
  const step = (name: string | number): string =>
    typeof name === 'string' && /^[\p{L}_$][\p{L}\d_$]*$/u.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`;
  return path.map(step).join('');
}

export function fieldLabel(field: RecordField): string {
  if (field.in === 'header') return `header ${field.name}`;
  const text = pathText(field.path);
  const short = field.in === 'value' && text.startsWith('.') && field.path[0] !== 'key' && field.path[0] !== 'value';
  return short ? text.slice(1) : `${field.in}${text}`;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON allows none in a string
const STEP = /\.([^.[\]\s]+)|\[(0|[1-9]\d{0,8}|"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")\]/gy;

/** Reads back what `fieldLabel` writes. */
export function parseField(label: string): RecordField | undefined {
  if (label.startsWith('header ')) return { in: 'header', name: label.slice('header '.length) };
  const text = label.trim();
  const side = /^(key|value)(?=$|[.[])/.exec(text)?.[0];
  const rest = side ? text.slice(side.length) : text.startsWith('[') ? text : `.${text}`;
  const steps = [...rest.matchAll(STEP)];
  if (steps.map(([whole]) => whole).join('') !== rest) return undefined;
  const path = steps.map(([, name, bracketed = '']): string | number => name ?? JSON.parse(bracketed));
  return { in: side === 'key' ? 'key' : 'value', path };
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
    return { kind: 'bytes', hex: Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('') };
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
