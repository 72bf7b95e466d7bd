import { type Contender, fetchCeiling, kafkajs, kafkaStreams, kcat, kcatJq, riffle, riffleRead } from './contenders.ts';
import { CODECS, type Topic, type TopicName } from './dataset.ts';

export interface Scenario {
  readonly name: string;
  readonly topic: TopicName;
  /** Riffle first, then its peers. All print the same JSON lines, in any order. */
  readonly contenders: (topic: Topic) => readonly Contender[];
}

/** The id of an order that even the small topic has. */
const ONE_ORDER = '70000007';
const SKUS = 'SKU-1[0-4]77[0-9]';

function search(text: string): Scenario['contenders'] {
  return (topic) => [riffleRead(topic, '--contains', text), kcat(topic, ['grep', '-F', text])];
}

export const SCENARIOS: readonly Scenario[] = [
  {
    name: 'ceiling',
    topic: 'large',
    contenders: (topic) => [fetchCeiling(topic), kcat(topic, ['wc', '-l'])],
  },
  { name: 'search', topic: 'large', contenders: search(ONE_ORDER) },
  { name: 'search-common', topic: 'large', contenders: search('refunded') },
  {
    name: 'search-any-case',
    topic: 'large',
    contenders: (topic) => [
      riffleRead(topic, '--ignore-case', '--contains', 'REFUNDED'),
      kcat(topic, ['grep', '-iF', 'REFUNDED']),
    ],
  },
  {
    name: 'search-regex',
    topic: 'large',
    contenders: (topic) => [riffleRead(topic, '--regex', SKUS), kcat(topic, ['grep', '-E', SKUS])],
  },
  ...CODECS.map((codec): Scenario => ({ name: `search-${codec}`, topic: codec, contenders: search(ONE_ORDER) })),
  { name: 'read-all', topic: 'large', contenders: (topic) => [riffleRead(topic), kcat(topic)] },
  ...(['avro', 'protobuf'] as const).map(
    (encoding): Scenario => ({
      name: encoding,
      topic: encoding,
      contenders: (topic) => [riffle(topic, salesPerMinute(topic)), kafkajs(topic)],
    }),
  ),
  {
    name: 'window',
    topic: 'large',
    contenders: (topic) => [riffle(topic, salesPerMinute(topic)), kafkajs(topic), kafkaStreams(topic)],
  },
  {
    name: 'window-iso',
    topic: 'large',
    contenders: (topic) => [
      riffle(
        topic,
        `CREATE STREAM placed WITH (KAFKA_TOPIC='${topic.name}', TIMESTAMP='placedAt'); ` +
          salesPerMinute({ ...topic, name: 'placed' }),
      ),
      kafkajs(topic, 'placedAt'),
    ],
  },
  {
    // No record is late, so the peer gets the same answer without merging the partitions by time, as Riffle must.
    name: 'window-grace',
    topic: 'large',
    contenders: (topic) => [riffle(topic, salesPerMinute(topic, ', GRACE PERIOD 30 SECONDS')), kafkajs(topic)],
  },
  {
    name: 'filter',
    topic: 'large',
    contenders: (topic) => [
      riffle(topic, `SELECT * FROM ${topic.name} WHERE status = 'refunded' EMIT CHANGES;`),
      kcatJq(topic, '.status == "refunded"'),
      kcat(topic, ['grep', '-F', '"status":"refunded"']),
    ],
  },
  {
    // No scan of the raw bytes can decide this one.
    name: 'filter-number',
    topic: 'large',
    contenders: (topic) => [
      riffle(topic, `SELECT * FROM ${topic.name} WHERE ${topic.shape.amount.join('->')} > 495 EMIT CHANGES;`),
      kcatJq(topic, `.${topic.shape.amount.join('.')} > 495`),
    ],
  },
  {
    name: 'select-all',
    topic: 'large',
    contenders: (topic) => [riffle(topic, `SELECT * FROM ${topic.name} EMIT CHANGES;`), kcat(topic)],
  },
  {
    name: 'start-up',
    topic: 'small',
    contenders: (topic) => [riffle(topic, salesPerMinute(topic)), kafkajs(topic)],
  },
];

export function salesPerMinute({ name, shape }: Topic, grace = ''): string {
  const region = shape.region.join('->');
  return (
    `SELECT ${region} AS area, WINDOWSTART AS since, COUNT(*) AS sales, SUM(${shape.amount.join('->')}) AS revenue ` +
    `FROM ${name} WINDOW TUMBLING (SIZE 1 MINUTE${grace}) GROUP BY ${region} EMIT CHANGES;`
  );
}
