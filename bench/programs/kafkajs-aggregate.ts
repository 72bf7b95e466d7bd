// Orders and revenue per region and minute, as a careful user of stock kafkajs would compute them.

import { randomUUID } from 'node:crypto';
import kafkajs, { type KafkaMessage } from 'kafkajs';
import type { Topic } from '../dataset.ts';
import { SCHEMAS } from '../schemas.ts';

export interface AggregateJob {
  readonly topic: Topic;
  /** Holds ISO-8601 text. Without it, the record's timestamp is used. */
  readonly timeField: string | undefined;
}

type Json = Record<string, unknown>;

const WINDOW_MS = 60_000;
const { topic, timeField } = JSON.parse(process.argv[2] ?? '') as AggregateJob;
const windowsByRegion = new Map<unknown, Map<number, { orders: number; cents: number }>>();

const PREFIX_BYTES = 5;

async function valueDecoder(): Promise<(value: Buffer) => Json> {
  if (topic.encoding === 'avro') {
    const type = (await import('avsc')).default.Type.forSchema(JSON.parse(SCHEMAS.avro.text));
    return (value) => type.decode(value, PREFIX_BYTES).value;
  }
  if (topic.encoding === 'protobuf') {
    const type = (await import('protobufjs')).default.parse(SCHEMAS.protobuf.text).root.lookupType('Order');
    return (value) => type.decode(value.subarray(PREFIX_BYTES + 1)) as unknown as Json;
  }
  return (value) => JSON.parse(value.toString());
}

const decode = await valueDecoder();
/** An encoded order holds its amount in cents. */
const centsPerUnit = topic.encoding ? 1 : 100;

function fieldAt(order: Json, path: readonly string[]): unknown {
  let value: unknown = order;
  for (const name of path) value = (value as Json)[name];
  return value;
}

function add(message: KafkaMessage): void {
  const order = decode(message.value as Buffer);
  const time = timeField ? Date.parse(order[timeField] as string) : Number(message.timestamp);
  const start = time - (time % WINDOW_MS);
  const region = fieldAt(order, topic.shape.region);

  let windows = windowsByRegion.get(region);
  if (!windows) {
    windows = new Map();
    windowsByRegion.set(region, windows);
  }
  let totals = windows.get(start);
  if (!totals) {
    totals = { orders: 0, cents: 0 };
    windows.set(start, totals);
  }
  totals.orders++;
  // In whole cents, because a sum of doubles would drift from the exact answer.
  totals.cents += Math.round(Number(fieldAt(order, topic.shape.amount)) * centsPerUnit);
}

function printAndExit(): void {
  let lines = '';
  for (const [region, windows] of windowsByRegion) {
    for (const [start, { orders, cents }] of windows) {
      lines += `${JSON.stringify({ AREA: region, SINCE: start, SALES: orders, REVENUE: cents / centsPerUnit })}\n`;
    }
  }
  // Disconnecting would wait out a long poll, which is no part of the work.
  process.stdout.write(lines, () => process.exit(0));
}

if (topic.shape.codec === 'lz4') {
  const { decompressFrameSync } = await import('lz4-napi');
  kafkajs.CompressionCodecs[kafkajs.CompressionTypes.LZ4] = () => ({ decompress: decompressFrameSync });
}

const consumer = new kafkajs.Kafka({ brokers: [topic.broker], logLevel: kafkajs.logLevel.NOTHING }).consumer({
  groupId: `bench-${randomUUID()}`,
  maxWaitTimeInMs: 10,
});
consumer.on(consumer.events.CRASH, ({ payload }) => {
  console.error(payload.error);
  process.exit(1);
});
await consumer.connect();
await consumer.subscribe({ topic: topic.name, fromBeginning: true });

let remaining = topic.records;
await consumer.run({
  autoCommit: false,
  eachBatch: async ({ batch }) => {
    for (const message of batch.messages) add(message);
    remaining -= batch.messages.length;
    if (remaining === 0) printAndExit();
  },
});
