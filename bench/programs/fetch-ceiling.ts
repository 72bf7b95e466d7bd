// The most that any query could reach: Riffle's Kafka source, with the records counted and dropped.
import { createKafkaSource } from '../../electron/kafka/source.ts';

const [broker = '', topic = ''] = process.argv.slice(2);
const source = createKafkaSource({ kind: 'kafka', bootstrap: broker });
const range = { from: { kind: 'start' }, to: { kind: 'present' } } as const;
const read = await source.read({ topic, range }, new AbortController().signal);

const nonePaused = new Set<number>();
let records = 0;
for (let batches = await read.poll(nonePaused); batches; batches = await read.poll(nonePaused)) {
  for (const batch of batches) {
    records += batch.count;
    batch.release?.();
  }
}
console.log(records);
await source.close();
