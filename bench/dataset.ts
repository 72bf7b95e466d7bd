import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { RegistryDouble } from '../e2e/doubles/registry.ts';
import { exitStatus, SetupError } from '../scripts/commands.ts';
import { kafkaJavaArgs } from '../scripts/kafka/jars.ts';
import { type Encoding, SCHEMAS } from './schemas.ts';

const SMALL_RECORDS = 1000;
const TINY_PURCHASES = 10;
const ORDERS_PER_PURCHASE = 5;

const FLAT = { codec: 'none', region: ['region'], amount: ['amount'], customer: ['customerId'], records: 5_000_000 };
const DEEP_PATH = Array.from({ length: 12 }, (_, level) => `level${level}`);

/**
 * The kinds of record that LoadOrders.java writes, with the paths of the fields that differ between them, and as many
 * records as make about a gigabyte.
 */
export const SHAPES = {
  flat: FLAT,
  nested: {
    ...FLAT,
    codec: 'lz4',
    region: ['customer', 'region'],
    amount: ['payment', 'amount'],
    customer: ['customer', 'id'],
  },
  deep: { ...FLAT, amount: [...DEEP_PATH, 'amount'], records: 3_000_000 },
  wide: { ...FLAT, records: 250_000 },
  text: { ...FLAT, records: 2_000_000 },
  tiny: { ...FLAT, records: 10_000_000 },
  megabyte: { ...FLAT, records: 1000 },
} as const;
export type ShapeName = keyof typeof SHAPES;

export const CODECS = ['gzip', 'snappy', 'lz4', 'zstd'] as const;

/** `deep` has twice the records of `large`, `huge` four times, and `modest` a fiftieth. The others are `large` in another codec or encoding. */
export type TopicName = 'large' | 'small' | 'modest' | 'deep' | 'huge' | (typeof CODECS)[number] | Encoding;

export interface Topic {
  readonly broker: string;
  /** The command that runs a Java source file with Kafka's jars. */
  readonly java: readonly string[];
  readonly name: string;
  readonly records: number;
  readonly shape: { readonly codec: string } & Readonly<Record<'region' | 'amount' | 'customer', readonly string[]>>;
  /** Absent for JSON. */
  readonly encoding?: Encoding;
  readonly registry?: string;
}

export function lastOrderId({ records }: Pick<Topic, 'records'>): string {
  return String(70_000_000 + records - 1);
}

/** The topics for joins, sessions and many groups, with their records for each purchase. */
const SHOP_TOPICS = { purchases: 1, payments: 1, customers: 1, items: 2 } as const;
export type ShopTopic = keyof typeof SHOP_TOPICS;

/** One set of those topics. */
export interface Shop {
  readonly broker: string;
  readonly size: 'tiny' | 'tenth' | 'full';
  readonly purchases: number;
}

export function shopTopic({ size, purchases }: Shop, kind: ShopTopic): Pick<Topic, 'name' | 'records'> {
  return { name: `${kind}_${size}`, records: purchases * SHOP_TOPICS[kind] };
}

export interface Dataset {
  /** Only the wanted ones have been loaded, and `large` and `small`. */
  readonly topics: Record<TopicName, Topic>;
  readonly shops: Record<Shop['size'], Shop>;
  readonly meanValueBytes: number;
}

interface Wanted {
  readonly shape: ShapeName;
  readonly records: number;
  readonly partitions: number;
  readonly topics: readonly TopicName[];
  readonly shops: boolean;
}

function topicsOf(
  cluster: Pick<Topic, 'broker' | 'java'>,
  registry: string,
  { shape: shapeName, records }: Wanted,
): Dataset['topics'] {
  const shape = SHAPES[shapeName];
  const large = { ...cluster, name: 'orders', records, shape };
  const compressed = (codec: string): Topic => ({ ...large, name: `orders_${codec}`, shape: { ...shape, codec } });
  const encoded = (encoding: Encoding): Topic => ({
    ...large,
    name: `${encoding}_orders`,
    shape: { ...SHAPES.flat, amount: ['cents'] },
    encoding,
    registry,
  });
  return {
    large,
    small: { ...large, name: 'orders_small', records: Math.min(SMALL_RECORDS, Math.ceil(records / 4)) },
    deep: { ...large, name: 'orders_deep', records: 2 * records },
    huge: { ...large, name: 'orders_huge', records: 4 * records },
    modest: { ...large, name: 'orders_modest', records: Math.ceil(records / 50) },
    gzip: compressed('gzip'),
    snappy: compressed('snappy'),
    lz4: compressed('lz4'),
    zstd: compressed('zstd'),
    avro: encoded('avro'),
    protobuf: encoded('protobuf'),
  };
}

export async function loadDataset(broker: string, registry: RegistryDouble, wanted: Wanted): Promise<Dataset> {
  const javaArgs = await kafkaJavaArgs();
  const topics = topicsOf({ broker, java: ['java', ...javaArgs] }, registry.url, wanted);
  const tenth = Math.ceil(wanted.records / ORDERS_PER_PURCHASE / 10);
  const shops = {
    tiny: { broker, size: 'tiny', purchases: TINY_PURCHASES },
    tenth: { broker, size: 'tenth', purchases: tenth },
    full: { broker, size: 'full', purchases: 10 * tenth },
  } as const;

  const orders = [...new Set<TopicName>(['large', 'small', ...wanted.topics])].map((each) => {
    const { name, records, shape, encoding } = topics[each];
    const schema = encoding && SCHEMAS[encoding];
    const id = schema ? [registry.register(`${name}-value`, schema.text, { schemaType: schema.type }).id] : [];
    return [name, records, shape.codec, ...id].join('=');
  });
  const shopTopics = (wanted.shops ? Object.values(shops) : [])
    .flatMap((shop) => (Object.keys(SHOP_TOPICS) as ShopTopic[]).map((kind) => shopTopic(shop, kind)))
    .map(({ name, records }) => [name, records, topics.large.shape.codec].join('='));

  const program = [...javaArgs, join(import.meta.dirname, 'LoadOrders.java')];
  const loader = spawn(
    'java',
    [...program, broker, wanted.shape, String(wanted.partitions), ...orders, ...shopTopics],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  process.once('exit', () => loader.kill());
  const [status, sizes] = await Promise.all([exitStatus(loader), text(loader.stdout)]);
  if (status !== 0) throw new SetupError('The records could not be loaded.');
  return { topics, shops, meanValueBytes: Number.parseInt(sizes, 10) };
}
