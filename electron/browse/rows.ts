import type { RecordDetail, RecordField } from '../../shared/browse.ts';
import { type Cell, cellText } from '../../shared/cell.ts';
import type { Decoded, Side } from '../../shared/decoding.ts';
import { fieldLabel } from '../../shared/field-label.ts';
import type { Column, Row } from '../../shared/result.ts';
import { cellJson } from '../formats/json-lines.ts';
import { bytesToCell } from '../serdes/bytes.ts';
import { batchOf } from '../sources/batch-of.ts';
import { ABSENT } from '../sources/record-batch.ts';
import { cellAt, headerCell } from './fields.ts';
import type { KeptRecord } from './kept-records.ts';
import { describeFault, type PayloadDecoders, prepareDecoders } from './record-test.ts';

/** Far more than a cell has room for, and little enough that a page of such rows crosses to the window at once. */
const SHOWN_CHARACTERS = 16 * 1024;

export interface DecodedRecord extends Readonly<Record<Side, Decoded>> {
  readonly record: KeptRecord;
}

export async function decodeRecords(
  records: readonly KeptRecord[],
  decoders: PayloadDecoders,
): Promise<DecodedRecord[]> {
  const batch = batchOf(0, 0n, records);
  await prepareDecoders(decoders, batch);
  return records.map((record, index) => ({
    record,
    key: decoders.key.decode(batch, index),
    value: decoders.value.decode(batch, index),
  }));
}

export function columnsFor(fields: readonly RecordField[]): Column[] {
  const type = { kind: 'JSON' } as const;
  return [
    { name: 'Timestamp', type: { kind: 'BIGINT' }, role: 'time' },
    { name: 'Partition', type: { kind: 'INT' } },
    { name: 'Offset', type: { kind: 'BIGINT' } },
    { name: 'Key', type, field: { in: 'key', path: [] } },
    ...fields.map((field) => ({ name: fieldLabel(field), type, field })),
    { name: 'Value', type, field: { in: 'value', path: [] } },
    { name: 'Headers', type },
  ];
}

/** Pairs of name and value, in their order. */
export function headersJson(headers: KeptRecord['headers']): string {
  return `[${headers.map(([name, value]) => `[${cellJson(name)},${cellJson(bytesToCell(value))}]`).join(',')}]`;
}

function timeOf({ timestamp }: KeptRecord): number | null {
  return timestamp === ABSENT ? null : timestamp;
}

export function cellsOf(decoded: DecodedRecord, fields: readonly RecordField[]): Cell[] {
  const { record, key, value } = decoded;
  const { partition, offset, headers } = record;
  return [
    timeOf(record),
    partition,
    offset <= Number.MAX_SAFE_INTEGER ? Number(offset) : { kind: 'number', text: String(offset) },
    key.cell,
    ...fields.map((field) =>
      field.in === 'header' ? headerCell(headers, field.name) : cellAt(decoded[field.in].cell, field.path),
    ),
    value.cell,
    headers.length === 0 ? undefined : { kind: 'json', text: headersJson(headers) },
  ];
}

function shorten(cell: Cell): Cell {
  if (cell === null || cell === undefined || cellText(cell).length <= SHOWN_CHARACTERS) return cell;
  // Through bytes, because a slice would keep the whole text in memory.
  return Buffer.from(
    cellText(cell)
      .slice(0, SHOWN_CHARACTERS)
      .replace(/\p{Cs}$/u, ''),
  ).toString();
}

/** For the grid, with only the start of a long value. */
export function shortenedRow(whole: readonly Cell[]): Row {
  const cells = whole.map(shorten);
  const shortened = cells.flatMap((cell, column) => (cell === whole[column] ? [] : column));
  return { cells, ...(shortened.length > 0 && { shortened }) };
}

export function rowOf(decoded: DecodedRecord, fields: readonly RecordField[], isOpen: boolean): Row {
  const { record, key } = decoded;
  const faults = (['key', 'value'] as const).flatMap((side) => {
    const { fault } = decoded[side];
    return fault === undefined ? [] : describeFault(side, fault);
  });
  return {
    ...shortenedRow(cellsOf(decoded, fields)),
    origin: {
      partition: record.partition,
      offset: String(record.offset),
      timestamp: timeOf(record),
      key: shorten(key.cell),
      headers: record.headers.map(([name, content]) => [name, shorten(bytesToCell(content))]),
      tombstone: record.value === null,
      ...(record.aborted && { aborted: true }),
      ...(isOpen && { openTransaction: true }),
      ...(faults.length > 0 && { fault: faults.join(' ') }),
    },
  };
}

/** A view would take all the bytes around it to the other process. */
function copyOf(bytes: Buffer | null): Uint8Array | null {
  return bytes && new Uint8Array(bytes);
}

export function detailOf({ record, key, value }: DecodedRecord, openTransaction: boolean): RecordDetail {
  return {
    partition: record.partition,
    offset: String(record.offset),
    timestamp: timeOf(record),
    key: { ...key, bytes: copyOf(record.key) },
    value: { ...value, bytes: copyOf(record.value) },
    headers: record.headers.map(([name, content]) => [name, copyOf(content)]),
    aborted: record.aborted,
    ...(openTransaction && { openTransaction }),
  };
}
