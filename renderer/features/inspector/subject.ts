import type { Payload, RecordDetail, RecordField } from '../../../shared/browse.ts';
import type { Cell } from '../../../shared/cell.ts';
import type { Side } from '../../../shared/decoding.ts';
import type { Path } from '../../../shared/field-label.ts';
import type { Column, RecordOrigin, Row } from '../../../shared/result.ts';
import { formatTime, timeZone } from '../../lib/format.ts';
import { clipboardText, display } from '../values/display.ts';
import { bytesCell, isArray, membersOf } from '../values/fields.ts';

const MAX_SOUGHT_LENGTH = 200;

/** A line of the inspector's tree. */
export interface Item {
  /** An array's elements have numbers. */
  readonly name: string | number;
  readonly cell: Cell;
  /** Said under the value. */
  readonly note?: string;
  /** It is all of a payload, and so has its section's name. */
  readonly whole?: boolean;
  /** Where a record has it. */
  readonly field?: RecordField;
  /** Where a query's row has it, from its column down. */
  readonly path?: Path;
  /** Of a header, as it was written. */
  readonly bytes?: Uint8Array | null;
}

/** Of a record, or of an event. */
export type PayloadName = Side | 'data' | 'metadata';

export type Part = { readonly title: string } & (
  | { readonly kind: 'payload'; readonly side: PayloadName; readonly payload: Payload }
  | { readonly kind: 'facts' | 'headers' | 'columns'; readonly items: readonly Item[] }
);

/** What the inspector shows: a record, an event or a query's row. */
export interface Subject {
  /** "orders, partition 2, offset 17" */
  readonly name: string;
  readonly parts: readonly Part[];
  readonly tombstone?: boolean;
}

export function timeItem(name: string, cell: Cell): Item {
  return { name, cell, note: typeof cell === 'number' ? `${formatTime(cell)} ${timeZone()}` : undefined };
}

type Position = Pick<RecordOrigin, 'partition' | 'offset' | 'timestamp'>;

function positionItems({ partition, offset, timestamp }: Position): Item[] {
  return [
    { name: 'Partition', cell: partition },
    { name: 'Offset', cell: { kind: 'number', text: offset } },
    timeItem('Timestamp', timestamp),
  ];
}

function nameAt(source: string, position: Position | undefined): string {
  return position ? `${source}, partition ${position.partition}, offset ${position.offset}` : `a row of ${source}`;
}

/** A name that comes twice reaches only its last value. */
function lastIndexes(entries: readonly (readonly [string, unknown])[]): Map<string, number> {
  return new Map(entries.map(([name], index) => [name, index]));
}

export function isSide(name: PayloadName): name is Side {
  return name === 'key' || name === 'value';
}

export function payloadItem(side: PayloadName, { cell }: Payload): Item {
  return { name: side, cell, whole: true, field: isSide(side) ? { in: side, path: [] } : undefined };
}

/** What to search a topic for, if the value could be an id. */
export function soughtText({ cell }: Item): string | undefined {
  const text = ['text', 'number'].includes(display(cell, 0).kind) ? clipboardText(cell) : '';
  return text !== '' && text.length <= MAX_SOUGHT_LENGTH && !/[\r\n]/.test(text) ? text : undefined;
}

export function childrenOf({ cell, field, path }: Item): Item[] {
  const members = membersOf(cell);
  const last = isArray(cell) ? undefined : lastIndexes(members);
  return members.map(([member, value], index) => {
    const name = last ? member : index;
    if (last && last.get(member) !== index) return { name, cell: value };
    const inner = field && field.in !== 'header' ? { in: field.in, path: [...field.path, name] } : undefined;
    return { name, cell: value, field: inner, path: path && [...path, name] };
  });
}

export function recordSubject(topic: string, record: RecordDetail): Subject {
  const last = lastIndexes(record.headers);
  const headers = record.headers.map(
    ([name, bytes], index): Item => ({
      name,
      cell: bytesCell(bytes),
      bytes,
      field: last.get(name) === index ? { in: 'header', name } : undefined,
    }),
  );
  return {
    name: nameAt(topic, record),
    tombstone: record.value.bytes === null,
    parts: [
      { title: 'Record', kind: 'facts', items: positionItems(record) },
      { title: 'Key', kind: 'payload', side: 'key', payload: record.key },
      { title: 'Headers', kind: 'headers', items: headers },
      { title: 'Value', kind: 'payload', side: 'value', payload: record.value },
    ],
  };
}

export function rowSubject(source: string, row: Row, columns: readonly Column[], windowed: boolean): Subject {
  const { origin, key, cells } = row;
  const values = columns
    .map(
      ({ name, role }, at): Item => ({
        ...(role === 'time' ? timeItem(name, cells[at]) : { name, cell: cells[at] }),
        path: [name],
      }),
    )
    .filter(({ cell }) => !origin?.tombstone || (cell !== undefined && cell !== null));
  const parts: Part[] = [];
  if (origin) {
    parts.push(
      { title: 'Record', kind: 'facts', items: [...positionItems(origin), { name: 'Key', cell: origin.key }] },
      { title: 'Headers', kind: 'headers', items: origin.headers.map(([name, cell]) => ({ name, cell })) },
    );
  }
  if (windowed) parts.push({ title: 'Window', kind: 'facts', items: [timeItem('Start', key?.[0])] });
  parts.push({ title: 'Values', kind: 'columns', items: values });
  return { name: nameAt(source, origin), tombstone: origin?.tombstone, parts };
}
