import { MOVIES_RECORDS } from '../../shared/movies-example.ts';
import { createWrittenSource } from './written-source.ts';
import { WrittenStore } from './written-store.ts';

const store = new WrittenStore();
for (const { topic, key, value, timestamp } of MOVIES_RECORDS) {
  store.create(topic);
  store.append(topic, [{ key: Buffer.from(key), value: Buffer.from(JSON.stringify(value)), timestamp }]);
}

/** The example's topics, to which nothing is ever added. */
export const FIXED_SOURCE = createWrittenSource(store);
