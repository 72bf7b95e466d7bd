import type { ReadEvent, StoredEvent } from '../../../shared/events.ts';
import { cellJson } from '../../formats/json-lines.ts';
import { childrenOf, openJson } from '../../serdes/json/tokens.ts';
import { asBuffer } from '../../sources/packed-records.ts';
import { RecordBatch } from '../../sources/record-batch.ts';
import { payloadOrNull } from '../payload.ts';
import { type EventLog, shown } from './log.ts';

/** A batch holds offsets as distances from its first, in doubles. */
const MAX_DISTANCE = BigInt(Number.MAX_SAFE_INTEGER);

const OWN_NAMES = new Set(['ROWSTREAM', 'ROWREVISION', 'ROWTYPE', 'ROWEVENTID', 'ROWMETADATA']);
const MAY_HAVE_OWN_NAME = /ROW|\\u00[45]/;

/** A field that has the name of one of the event's own would replace it, so it is kept apart, in ROWDATA. */
function withoutOwnNames(object: string): string {
  if (!MAY_HAVE_OWN_NAME.test(object)) return object;
  const json = openJson(Buffer.from(object));
  const fields = childrenOf(json, 0);
  if (!fields.some(({ name }) => OWN_NAMES.has(name))) return object;
  const kept: string[] = [];
  const apart: string[] = [];
  for (const { name, start, end } of fields) {
    const member = `${cellJson(name)}:${json.bytes.toString('utf8', start, end)}`;
    (OWN_NAMES.has(name) || name === 'ROWDATA' ? apart : kept).push(member);
  }
  return `{${[`"ROWDATA":{${apart.join(',')}}`, ...kept].join(',')}}`;
}

/** The members that follow the event's own. Data that is no object is ROWDATA. Broken JSON has none. */
function dataMembers({ data, isJson }: StoredEvent): string | undefined {
  const { cell, format, fault } = payloadOrNull(data, isJson);
  if (fault !== undefined) return undefined;
  const json = cellJson(cell);
  if (format !== 'json' || !json.startsWith('{')) return `,"ROWDATA":${json}}`;
  return json === '{}' ? '}' : `,${withoutOwnNames(json).slice(1)}`;
}

/**
 * An event as a query sees it: its data's fields, after some that describe the event. They are members of the value,
 * not pseudocolumns, so that `*` shows them and no topic's field is hidden by their names.
 */
function recordValue(event: StoredEvent): Buffer {
  const members = dataMembers(event);
  // Left as it is, the reader counts it as undecodable and says why.
  if (members === undefined) return asBuffer(event.data);
  const { stream, revision, type, id, metadata } = event;
  return Buffer.from(
    `{"ROWSTREAM":${cellJson(stream)},"ROWREVISION":${revision},"ROWTYPE":${cellJson(type)},` +
      `"ROWEVENTID":${cellJson(id)},"ROWMETADATA":${cellJson(payloadOrNull(metadata).cell)}${members}`,
  );
}

/** Events as records of partition 0, keyed by their streams. */
export function toBatches(log: EventLog, events: readonly ReadEvent[]): RecordBatch[] {
  if (!events[0]) return [];
  const base = log.offsetOf(events[0]);
  const tooFar = events.findIndex((read) => log.offsetOf(read) - base > MAX_DISTANCE);
  if (tooFar >= 0) return [...toBatches(log, events.slice(0, tooFar)), ...toBatches(log, events.slice(tooFar))];

  const records = events.map((read) => {
    const event = shown(read);
    return { read, time: event.created, key: Buffer.from(event.stream), value: recordValue(event) };
  });
  const bytes = Buffer.concat(records.flatMap(({ key, value }) => [key, value]));
  const batch = new RecordBatch(0, bytes, base, records.length);
  let at = 0;
  for (const { read, time, key, value } of records) {
    batch.add(Number(log.offsetOf(read) - base), time, at, key.length, at + key.length, value.length);
    at += key.length + value.length;
  }
  return [batch];
}
