import { KurrentDBClient } from '@kurrent/kurrentdb-client';
import { onTestFinished } from 'vitest';
import { type KurrentDoubleOptions, startKurrentDouble } from '../../kurrent.ts';

export const AWKWARD_NAMES = ['tenant/7#cart 1', 'заказ-注文 №1'];

export function officialClient(connectionString: string) {
  const client = KurrentDBClient.connectionString(`${connectionString}&discoveryInterval=10`);
  onTestFinished(() => client.dispose());
  return client;
}

/** A double for one test, and the official Node client on it. */
export async function start(options?: KurrentDoubleOptions) {
  const double = await startKurrentDouble(options);
  onTestFinished(() => double.stop());
  return { double, store: double.store, client: officialClient(double.connectionString) };
}

export async function all<Item>(source: AsyncIterable<Item>) {
  const items: Item[] = [];
  for await (const item of source) items.push(item);
  return items;
}
