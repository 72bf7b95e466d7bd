import { RecordBatch, type RecordHeader } from '../sources/record-batch.ts';
import { Dice } from './dice.ts';
import type { SandboxRecord, SandboxTopic } from './topic.ts';

export const MINUTE = 60_000;
/** How far a record's timestamp can lie before its arrival. */
export const MAX_LAG = 1500;
const SLOW_SWELL = 45_000;
const FAST_SWELL = 4000;

/** Traffic swells and ebbs. The waves are gentle enough that a later record never arrives earlier. */
function arrivalTime(topic: SandboxTopic, sequence: number): number {
  const even = (sequence * 1000) / topic.recordsPerSecond;
  return Math.floor(even + SLOW_SWELL * Math.sin(even / 400_000) + FAST_SWELL * Math.sin(even / 70_000));
}

/** The first offset of a partition whose record arrives at `time` or later. */
export function offsetAt(topic: SandboxTopic, partition: number, time: number): number {
  const offsetsPerMs = topic.recordsPerSecond / topic.partitions / 1000;
  let low = Math.floor((time - SLOW_SWELL - FAST_SWELL) * offsetsPerMs) - 1;
  let high = Math.ceil((time + SLOW_SWELL + FAST_SWELL) * offsetsPerMs) + 1;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (arrivalTime(topic, middle * topic.partitions + partition) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The records of a partition from offset `start` up to `end`. */
export function generateBatch(topic: SandboxTopic, partition: number, start: number, end: number): RecordBatch {
  const records: SandboxRecord[] = [];
  const times: number[] = [];
  for (let offset = start; offset < end; offset++) {
    const sequence = offset * topic.partitions + partition;
    const dice = new Dice(sequence);
    const arrival = arrivalTime(topic, sequence);
    // History starts on a whole minute. A lag that crossed it would open a stray, nearly empty first window.
    const time = arrival - Math.min(dice.below(dice.chance(0.05) ? MAX_LAG : 20), arrival % MINUTE);
    records.push(topic.record({ partition, offset, sequence, time, dice }));
    times.push(time);
  }

  const bytes = Buffer.from(records.map(({ key, value }) => key + value).join(''));
  const readHeaders = (_: Buffer, index: number): RecordHeader[] =>
    Object.entries(records[index]?.headers ?? {}).map(([name, value]) => [name, Buffer.from(value)]);
  const batch = new RecordBatch(partition, bytes, BigInt(start), records.length, readHeaders);
  let position = 0;
  records.forEach(({ key, value }, index) => {
    const keyLength = Buffer.byteLength(key);
    const valueLength = Buffer.byteLength(value);
    batch.add(index, times[index] ?? 0, position, keyLength, position + keyLength, valueLength, index);
    position += keyLength + valueLength;
  });
  return batch;
}
