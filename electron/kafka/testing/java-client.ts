import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { kafkaJavaArgs } from '../../../scripts/kafka/jars.ts';

type Bytes = string | Buffer | null;
type Settings = Readonly<Record<string, string | number>>;

export interface TestRecord {
  readonly key?: Bytes;
  readonly value: Bytes;
  readonly partition?: number;
  readonly timestamp?: number;
  readonly headers?: readonly (readonly [name: string, value: Bytes])[];
}

export interface JavaProducer {
  /** Resolves once the broker has every record. */
  send(topic: string, records: readonly TestRecord[]): Promise<void>;
  /** These three need a `transactional.id`. */
  begin(): Promise<void>;
  commit(): Promise<void>;
  abort(): Promise<void>;
}

/** Kafka's own Java producer, consumer and admin client, in one JVM. Await each call before the next. */
export interface JavaClient {
  /** Sends with the producer's default settings. */
  send: JavaProducer['send'];
  /** Takes the Java producer's settings, such as `compression.type` and `transactional.id`. */
  producer(settings: Settings): Promise<JavaProducer>;
  createTopic(topic: string, partitions?: number, settings?: Settings): Promise<void>;
  /** Each partition's replicas, by node id. The first leads. */
  createTopicOn(topic: string, replicas: readonly (readonly number[])[]): Promise<void>;
  /** To another of its replicas. */
  moveLeader(topic: string, partition: number, node: number): Promise<void>;
  growTopic(topic: string, partitions: number): Promise<void>;
  deleteTopic(topic: string): Promise<void>;
  deleteRecords(topic: string, partition: number, before: number): Promise<void>;
  /** Sorted, the internal ones included. */
  topics(): Promise<string[]>;
  groups(): Promise<string[]>;
  /** Joins the group, reads and commits `count` records, and stays until `leave`. Gives their values, sorted. */
  consume(group: string, topic: string, count: number, settings?: Settings): Promise<string[]>;
  leave(group: string): Promise<void>;
  /** Commits offsets, by partition, for groups that have no members. */
  setOffsets(
    groups: readonly string[],
    topic: string,
    offsets: Readonly<Record<number, number | bigint>>,
  ): Promise<void>;
  /** Each commit as `PARTITION@OFFSET`, sorted. */
  offsets(group: string): Promise<string[]>;
  close(): Promise<void>;
}

const PROGRAM = fileURLToPath(new URL('JavaClient.java', import.meta.url));
const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

const encode = (bytes: Bytes = null) => (bytes === null ? '-' : Buffer.from(bytes).toString('base64'));

export async function startJavaClient(bootstrap: string): Promise<JavaClient> {
  const java = spawn('java', [...QUICK_START, ...(await kafkaJavaArgs()), PROGRAM, bootstrap]);
  const ended = once(java, 'close');
  let log = '';
  java.stderr.setEncoding('utf8').on('data', (text) => {
    log = (log + text).slice(-4000);
  });
  const replies = createInterface(java.stdout)[Symbol.asyncIterator]();
  const write = (fields: (string | number)[]) => java.stdin.write(`${fields.join('\t')}\n`);

  async function ask(...fields: (string | number)[]): Promise<string[]> {
    write(fields);
    const { value: line = `error\tthe JVM ended: ${log}` } = await replies.next();
    const [status, ...values] = line.split('\t');
    if (status !== 'ok') throw new Error(`${fields.join(' ')}: ${values.join(' ')}`);
    return values.filter(Boolean).sort();
  }
  const tell = async (...fields: (string | number)[]) => void (await ask(...fields));

  let producers = 0;
  async function producer(settings: Settings): Promise<JavaProducer> {
    const id = producers++;
    await tell('producer', id, ...Object.entries({ 'retry.backoff.ms': 20, ...settings }).flat());
    return {
      send(topic, records) {
        for (const { partition = '', timestamp = '', key, value, headers = [] } of records) {
          write([
            'send',
            id,
            topic,
            partition,
            timestamp,
            ...[key, value, ...headers.flat()].map((bytes) => encode(bytes)),
          ]);
        }
        return tell('flush', id);
      },
      begin: () => tell('begin', id),
      commit: () => tell('commit', id),
      abort: () => tell('abort', id),
    };
  }

  return {
    send: (await producer({})).send,
    producer,
    createTopic: (topic, partitions = 1, settings = {}) =>
      tell('createTopic', topic, partitions, ...Object.entries(settings).flat()),
    createTopicOn: (topic, replicas) => tell('createTopicOn', topic, ...replicas.map((nodes) => nodes.join())),
    moveLeader: (topic, partition, node) => tell('moveLeader', topic, partition, node),
    growTopic: (topic, partitions) => tell('growTopic', topic, partitions),
    deleteTopic: (topic) => tell('deleteTopic', topic),
    deleteRecords: (topic, partition, before) => tell('deleteRecords', topic, partition, before),
    topics: () => ask('topics', ''),
    groups: () => ask('groups', ''),
    consume: (group, topic, count, settings = {}) =>
      ask('consume', group, topic, count, ...Object.entries(settings).flat()),
    leave: (group) => tell('leave', group),
    setOffsets: (groups, topic, offsets) =>
      tell('setOffsets', groups.join(), topic, ...Object.entries(offsets).flat().map(String)),
    offsets: (group) => ask('offsets', group),
    async close() {
      java.stdin.end();
      await ended;
    },
  };
}
