import type { Cell } from '../../../shared/cell.ts';
import { linkTarget, original, printPosition, type ReadEvent } from '../../../shared/events.ts';
import { fieldLabel } from '../../../shared/field-label.ts';
import type { Column } from '../../../shared/result.ts';
import { EVENT_COLUMNS, type EventColumn } from '../../../shared/stream-view.ts';
import { JsonSyntax, OPEN_OBJECT } from '../../serdes/json/syntax.ts';
import { type Child, childrenOf, readCell } from '../../serdes/json/tokens.ts';
import { asBuffer } from '../../sources/packed-records.ts';
import { decodePayload } from '../payload.ts';

const json = new JsonSyntax();

/** The members of data that is a valid JSON object, and otherwise none. Leaves `json` open on them. */
export function fieldsOf(data: Uint8Array): Child[] {
  json.open(asBuffer(data), data.length);
  const start = json.skipSpace(0);
  if (json.byteAt(start) !== OPEN_OBJECT) return [];
  const end = json.skipValue(start, 0);
  return end >= 0 && json.skipSpace(end) === data.length ? childrenOf(json, start) : [];
}

export function eventColumns(fields: Iterable<string>): Column[] {
  const fixed = EVENT_COLUMNS.map((name): Column => {
    if (name === 'Time') return { name, type: { kind: 'BIGINT' }, role: 'time' };
    return {
      name,
      type: { kind: name === 'Revision' ? 'BIGINT' : name === 'Data' || name === 'Metadata' ? 'JSON' : 'STRING' },
    };
  });
  const found = Array.from(fields, (name): Column => {
    const label = fieldLabel({ in: 'value', path: [name] });
    // Two columns of one name would be mixed up by whatever reads an export.
    const taken = EVENT_COLUMNS.some((each) => each.toLowerCase() === label.toLowerCase());
    return { name: taken ? `Data.${label}` : label, type: { kind: 'JSON' }, discovered: true };
  });
  return [...fixed, ...found];
}

/** Its place is that in the stream that was read, and the rest is of the event that a link points to. */
export function eventCells(read: ReadEvent, fields: ReadonlyMap<string, number>): Cell[] {
  const { stream, revision, position } = original(read);
  const shown = read.event ?? read.link;
  const target = read.link && (read.event ?? linkTarget(read.link));
  const fixed: Record<EventColumn, Cell> = {
    Time: shown.created,
    Stream: stream,
    Revision: revision <= Number.MAX_SAFE_INTEGER ? Number(revision) : { kind: 'number', text: String(revision) },
    Position: position && printPosition(position),
    Type: shown.type,
    Id: shown.id,
    Link: read.link && (read.event ? 'resolved' : 'dead'),
    'Link target': target && `${target.revision}@${target.stream}`,
    Data: decodePayload(shown.data, shown.isJson).cell,
    Metadata: shown.metadata.length === 0 ? undefined : decodePayload(shown.metadata).cell,
  };
  const cells = EVENT_COLUMNS.map((name) => fixed[name]);
  for (let added = 0; added < fields.size; added++) cells.push(undefined);
  for (const { name, start, end } of fieldsOf(shown.data)) {
    const column = fields.get(name);
    if (column !== undefined) cells[EVENT_COLUMNS.length + column] = readCell(json, start, end);
  }
  return cells;
}
