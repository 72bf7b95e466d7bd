import { z } from 'zod';
import { parseBootstrap } from '../../../../electron/kafka/client/address.ts';
import { createKafkaSource } from '../../../../electron/kafka/source.ts';
import { createKafkaWriter } from '../../../../electron/kafka/writer.ts';
import type { TopicWriter } from '../../../../electron/sources/writer.ts';
import type { KafkaAccess } from '../../../../shared/kafka-settings.ts';
import type { ReadRange } from '../../../../shared/range.ts';
import { Output } from '../endpoints.ts';
import { type Delta, deltaJson, deltasCsv, slices } from '../formats/encode.ts';
import { messageOf } from '../refusal.ts';
import type { Relation } from '../sql/compiler.ts';
import type { Config, Connector } from './config.ts';
import { requireLocal, type Texts } from './transport.ts';

const PATIENCE_MILLIS = 5000;
const MESSAGE_RECORDS = 10_000;

/** Any other key is librdkafka's, which takes only text. */
const configSchema = z
  .object({
    topic: z.string(),
    start_from: z.union([z.enum(['earliest', 'latest']), z.object({ timestamp: z.number() })]).default('latest'),
    'bootstrap.servers': z.string(),
    'security.protocol': z.string().toUpperCase().default('PLAINTEXT'),
    'sasl.mechanism': z.enum(['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512']).default('PLAIN'),
    'sasl.username': z.string().default(''),
    'sasl.password': z.string().optional(),
    'ssl.ca.location': z.string().optional(),
    'ssl.certificate.location': z.string().optional(),
    'ssl.key.location': z.string().optional(),
    'ssl.key.password': z.string().optional(),
  })
  .catchall(z.string());

function settingsOf(given: Config): { topic: string; from: ReadRange['from']; access: KafkaAccess } {
  const config = configSchema.parse({ 'sasl.mechanism': given['sasl.mechanisms'], ...given });
  const { topic, start_from: start, 'bootstrap.servers': bootstrap, 'security.protocol': protocol } = config;
  for (const { host } of parseBootstrap(bootstrap)) requireLocal(host);
  const tls = {
    caFile: config['ssl.ca.location'],
    certificateFile: config['ssl.certificate.location'],
    keyFile: config['ssl.key.location'],
  };
  const sasl = { mechanism: config['sasl.mechanism'], username: config['sasl.username'] };
  const access: KafkaAccess = {
    kind: 'kafka',
    bootstrap,
    ...(protocol.endsWith('SSL') && { tls }),
    ...(protocol.startsWith('SASL') && { sasl }),
    secrets: { sasl: config['sasl.password'], key: config['ssl.key.password'] },
  };
  if (typeof start === 'object') return { topic, access, from: { kind: 'time', time: start.timestamp } };
  return { topic, access, from: { kind: start === 'earliest' ? 'start' : 'end' } };
}

/** Takes its position at once, and never ends. */
export async function kafkaInput(config: Config, signal: AbortSignal): Promise<Texts> {
  const { topic, from, access } = settingsOf(config);
  const source = createKafkaSource(access, PATIENCE_MILLIS);
  signal.addEventListener('abort', () => void source.close());
  const listener = { notice() {}, missed() {}, waiting() {} };
  const read = await source.read({ topic, range: { from, to: { kind: 'live' } }, listener }, signal);
  return async function* () {
    for (;;) {
      for (const batch of (await read.poll(new Set())) ?? []) {
        yield* Array.from({ length: batch.count }, (_, index) => batch.value(index)?.toString() ?? '');
      }
    }
  };
}

export class KafkaOutput extends Output {
  private readonly writer: TopicWriter;
  private readonly topic: string;
  private readonly format: Connector['format'];

  constructor(relation: Relation, { endpoint, format }: Connector, config: Config, signal: AbortSignal) {
    super(endpoint, relation);
    if (format?.config.update_format === 'raw') throw new Error("the 'raw' update format cannot express deletes");
    const { topic, access } = settingsOf(config);
    this.writer = createKafkaWriter(access, signal, PATIENCE_MILLIS);
    this.topic = topic;
    this.format = format;
  }

  connect(): Promise<void> {
    return this.writer.prepare(this.topic, 'stream');
  }

  async send(deltas: readonly Delta[]): Promise<void> {
    const size = Number(this.format?.config.buffer_size_records ?? MESSAGE_RECORDS);
    const records = [...slices(deltas, size)].map((slice) => ({ key: null, value: Buffer.from(this.encode(slice)) }));
    if (records.length === 0) return;
    try {
      await this.writer.write(this.topic, records);
      this.records += deltas.length;
      this.bytes += records.reduce((sum, { value }) => sum + value.length, 0);
    } catch (error) {
      this.transportErrors.add(messageOf(error));
    }
  }

  private encode(deltas: readonly Delta[]): string {
    if (this.format?.name === 'csv') return deltasCsv(deltas);
    const events = deltas.map((delta) => deltaJson(delta, this.relation.fields, { omitNulls: false }));
    return this.format?.config.array ? `[${events}]` : `${events.join('\n')}\n`;
  }
}
