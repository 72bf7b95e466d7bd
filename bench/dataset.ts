import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { exitStatus, SetupError } from '../scripts/commands.ts';
import { kafkaJavaArgs } from '../scripts/kafka/jars.ts';

export const PARTITIONS = 4;
const SMALL_RECORDS = 1000;
const TINY_PURCHASES = 10;
const ORDERS_PER_PURCHASE = 5;

/** The kinds of record that LoadOrders.java writes, with the paths of the fields that differ between them. */
export const SHAPES = {
  flat: { codec: 'none', region: ['region'], amount: ['amount'] },
  nested: { codec: 'lz4', region: ['customer', 'region'], amount: ['payment', 'amount'] },
} as const;
export type ShapeName = keyof typeof SHAPES;

export interface Topic {
  readonly broker: string;
  readonly name: string;
  readonly records: number;
  readonly shape: (typeof SHAPES)[ShapeName];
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
  readonly large: Topic;
  readonly small: Topic;
  readonly shops: Record<Shop['size'], Shop>;
  readonly meanValueBytes: number;
}

export async function loadDataset(broker: string, shapeName: ShapeName, records: number): Promise<Dataset> {
  const shape = SHAPES[shapeName];
  const large = { broker, name: 'orders', records, shape };
  const small = { broker, name: 'orders_small', records: SMALL_RECORDS, shape };
  const tenth = Math.ceil(records / ORDERS_PER_PURCHASE / 10);
  const shops = {
    tiny: { broker, size: 'tiny', purchases: TINY_PURCHASES },
    tenth: { broker, size: 'tenth', purchases: tenth },
    full: { broker, size: 'full', purchases: 10 * tenth },
  } as const;
  const kinds = Object.keys(SHOP_TOPICS) as ShopTopic[];
  const shopTopics = Object.values(shops).flatMap((shop) => kinds.map((kind) => shopTopic(shop, kind)));
  const topics = [large, small, ...shopTopics].map((topic) => `${topic.name}=${topic.records}`);

  const program = [...(await kafkaJavaArgs()), join(import.meta.dirname, 'LoadOrders.java')];
  const loader = spawn('java', [...program, broker, shapeName, shape.codec, String(PARTITIONS), ...topics], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.once('exit', () => loader.kill());
  const [status, sizes] = await Promise.all([exitStatus(loader), text(loader.stdout)]);
  if (status !== 0) throw new SetupError('The records could not be loaded.');
  return { large, small, shops, meanValueBytes: Number.parseInt(sizes, 10) };
}
