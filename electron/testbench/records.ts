import type { BenchRecord } from '../engine/simulate.ts';
import type { JsonNode } from '../serdes/json/node.ts';
import { elementsOf, faultAt, membersOf } from './json-input.ts';

/** A record as a test states it. An input's timestamp is 0 unless it is given, and an output's is then not compared. */
export type StatedRecord = Omit<BenchRecord, 'timestamp'> & { readonly timestamp?: number };

const FIELDS = ['topic', 'key', 'value', 'timestamp', 'window', 'headers'];
const LIKE_THIS = 'A record looks like {"topic": "orders", "key": "a", "value": {"id": 1}}.';
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

export function readRecord(record: JsonNode): StatedRecord {
  const fields = membersOf(record, 'A record', LIKE_THIS);
  for (const [name, field] of fields) {
    if (!FIELDS.includes(name)) {
      throw faultAt(field, `A record has no field ${JSON.stringify(name)}.`, `Its fields are ${FIELDS.join(', ')}.`);
    }
  }
  function optional<T>(name: string, read: (field: JsonNode) => T): T | undefined {
    const field = fields.get(name);
    return field === undefined || field.text === 'null' ? undefined : read(field);
  }

  const topic = fields.get('topic')?.string;
  if (!topic) throw faultAt(fields.get('topic') ?? record, 'A record needs a "topic", as a string.', LIKE_THIS);
  const value = fields.get('value');
  if (!value) throw faultAt(record, 'A record needs a "value".', 'Write "value": null for a tombstone.');
  return {
    topic,
    key: fields.get('key')?.text ?? 'null',
    value: value.text,
    timestamp: optional('timestamp', readTime),
    window: optional('window', readWindow),
    headers: optional('headers', (headers) => elementsOf(headers, '"headers"').map(readHeader)),
  };
}

function readTime(time: JsonNode): number {
  const milliseconds = time.kind === 'number' ? Number(time.text) : Number.NaN;
  if (Number.isSafeInteger(milliseconds)) return milliseconds;
  throw faultAt(time, 'A time must be a whole number of milliseconds since 1970.', 'For example: 1700000000000');
}

function readWindow(window: JsonNode): BenchRecord['window'] {
  const edges = membersOf(window, '"window"');
  const [start, end] = [edges.get('start'), edges.get('end')];
  if (!start || !end) throw faultAt(window, 'A window needs a "start" and an "end".');
  return { start: readTime(start), end: readTime(end) };
}

function readHeader(header: JsonNode): [string, string | null] {
  const hint = 'A header looks like {"KEY": "trace", "VALUE": "YWJj"}.';
  const fields = membersOf(header, 'A header', hint);
  const [name, value] = [fields.get('KEY')?.string, fields.get('VALUE')];
  if (name === undefined || !value) throw faultAt(header, 'A header needs a "KEY", as a string, and a "VALUE".', hint);
  if (value.text === 'null') return [name, null];
  const base64 = value.string;
  if (base64 === undefined || !BASE64.test(base64))
    throw faultAt(value, "A header's value must be base64 or null.", hint);
  return [name, base64];
}

/** Each field that the record has, as JSON text. */
export function recordFields({ key, value, timestamp, window, headers }: StatedRecord): [string, string][] {
  const fields: [string, string][] = [
    ['key', key],
    ['value', value],
  ];
  if (timestamp !== undefined) fields.push(['timestamp', String(timestamp)]);
  if (window) fields.push(['window', JSON.stringify({ start: window.start, end: window.end })]);
  if (headers) fields.push(['headers', JSON.stringify(headers.map(([KEY, VALUE]) => ({ KEY, VALUE })))]);
  return fields;
}

/** One line of JSON, which `readRecord` reads back. */
export function printRecord(record: StatedRecord): string {
  const fields = recordFields(record).map(([name, text]) => `"${name}":${text}`);
  return `{"topic":${JSON.stringify(record.topic)},${fields.join(',')}}`;
}
