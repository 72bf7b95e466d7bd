import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { exitStatus, SetupError } from '../scripts/commands.ts';
import { kafkaJavaArgs } from '../scripts/kafka/jars.ts';

export const PARTITIONS = 4;
const SMALL_RECORDS = 1000;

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

export interface Dataset {
  readonly large: Topic;
  readonly small: Topic;
  readonly meanValueBytes: number;
}

export async function loadDataset(broker: string, shapeName: ShapeName, records: number): Promise<Dataset> {
  const shape = SHAPES[shapeName];
  const large = { broker, name: 'orders', records, shape };
  const small = { broker, name: 'orders_small', records: SMALL_RECORDS, shape };
  const topics = [large, small].map((topic) => `${topic.name}=${topic.records}`);

  const program = [...(await kafkaJavaArgs()), join(import.meta.dirname, 'LoadOrders.java')];
  const loader = spawn('java', [...program, broker, shapeName, shape.codec, String(PARTITIONS), ...topics], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.once('exit', () => loader.kill());
  const [status, sizes] = await Promise.all([exitStatus(loader), text(loader.stdout)]);
  if (status !== 0) throw new SetupError('The records could not be loaded.');
  return { large, small, meanValueBytes: Number.parseInt(sizes, 10) };
}
