import { setTimeout as sleep } from 'node:timers/promises';
import type { InferredSource } from '../../shared/calls/promote.ts';
import { cellText } from '../../shared/cell.ts';
import type { PayloadFormat } from '../../shared/decoding.ts';
import { unlessRefused } from '../../shared/errors.ts';
import { printTopicStart } from '../../shared/ksql/print/server.ts';
import type { KsqlDbServer } from '../ksqldb/server.ts';
import { parseValue, printJson } from '../serdes/json/tree.ts';
import { inferSource } from './infer-source.ts';
import { type SampledPayload, TopicProfile } from './profile.ts';

const RECORDS = 200;
/** PRINT waits for good on a topic with fewer records than its limit, so a silence ends the sample. */
const PATIENCE_MS = { first: 8000, next: 1500 };
const RECORD = /^rowtime: [^,]*, key: (.*?), value: (.*?)(?:, partition: \d+)?\s*$/s;
const WITH_SCHEMA = ['AVRO', 'PROTOBUF', 'JSON_SR'];
/** The same bytes are shown as a number if they can be one. Text of their length makes a number beyond these. */
const PACKED: readonly (readonly [name: string, format: PayloadFormat, below: number])[] = [
  ['KAFKA_INT', 'int32', 2 ** 29],
  ['KAFKA_BIGINT', 'int64', 2 ** 61],
];

async function printedLines(server: KsqlDbServer, topic: string, signal: AbortSignal): Promise<string[]> {
  const stream = await server.query(printTopicStart(topic, RECORDS), {}, signal);
  const batches = stream.batches[Symbol.asyncIterator]();
  const lines: string[] = [];
  try {
    for (;;) {
      const patience = lines.some((line) => RECORD.test(line)) ? PATIENCE_MS.next : PATIENCE_MS.first;
      const next = await Promise.race([batches.next(), sleep(patience, undefined, { ref: false })]);
      if (!next || next.done) return lines;
      lines.push(...next.value.rows.map(([cell]) => cellText(cell ?? '')));
    }
  } finally {
    await stream.close();
  }
}

function payloadOf(text: string, formats: readonly string[]): SampledPayload {
  if (text === '<null>') return { cell: null, format: 'null' };
  const packed = PACKED.find(([name, , below]) => formats.includes(name) && Math.abs(Number(text)) < below);
  if (packed) return { cell: text, format: packed[1] };
  const json = unlessRefused(() => parseValue(text));
  return json instanceof Map
    ? { cell: { kind: 'json', text: printJson(json) }, format: 'json' }
    : { cell: text, format: 'text' };
}

/** What a server's own PRINT shows of a topic, for where Riffle has no connection to its cluster. */
export async function inferByPrint(server: KsqlDbServer, topic: string, signal: AbortSignal): Promise<InferredSource> {
  const lines = await printedLines(server, topic, signal);
  const formatsOf = (side: string): string[] =>
    lines
      .findLast((line) => line.startsWith(`${side} format: `))
      ?.split(': ')[1]
      ?.split(' or ') ?? [];
  const [keyFormats, valueFormats] = [formatsOf('Key'), formatsOf('Value')];
  const profile = new TopicProfile(topic);
  // A value may have lines of its own.
  const records = lines
    .filter((line) => !/^(Key format: |Value format: |Topic printing ceased)/.test(line))
    .join('\n')
    .split(/\n(?=rowtime: )/);
  for (const record of records) {
    const [, key, value] = RECORD.exec(record.trim()) ?? [];
    if (key !== undefined && value !== undefined)
      profile.add(payloadOf(key, keyFormats), payloadOf(value, valueFormats));
  }
  const { draft, times, notes } = inferSource(profile, "by the server's PRINT");
  const [keySchema, valueSchema] = [keyFormats, valueFormats].map(([first = '']) =>
    WITH_SCHEMA.includes(first) ? first : undefined,
  );
  const caveat =
    keySchema || valueSchema
      ? ['The server takes the columns that are left out from its registry.']
      : valueFormats.length === 0 && profile.count > 0
        ? ['It names no formats, and shows Avro as if it were JSON, so check them.']
        : [];
  return {
    draft: {
      ...draft,
      keyFormat: keySchema ?? draft.keyFormat,
      valueFormat: valueSchema ?? draft.valueFormat,
      columns: draft.columns.filter(({ isKey }) => !(isKey ? keySchema : valueSchema)),
    },
    times,
    notes: [...notes, ...caveat],
  };
}
