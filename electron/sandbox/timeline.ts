import { RecordBatch, type RecordHeader } from '../sources/record-batch.ts';
import { Dice } from './dice.ts';
import type { SandboxRecord, SandboxTopic } from './topic.ts';

export const MINUTE = 60_000;
/** How far a record's timestamp can lie before its arrival. */
export const MAX_LAG = 1500;
const SLOW_SWELL = 45_000;
const FAST_SWELL = 4000;
const BATCH_BYTES = 256 * 1024;
const MAX_RECORD_BYTES = 8 * 1024;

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

export function recordAt(topic: SandboxTopic, partition: number, offset: number): SandboxRecord & { time: number } {
  const sequence = offset * topic.partitions + partition;
  const dice = new Dice(sequence);
  const arrival = arrivalTime(topic, sequence);
  // History starts on a whole minute. A lag that crossed it would open a stray, nearly empty first window.
  const time = arrival - Math.min(dice.below(dice.chance(0.05) ? MAX_LAG : 20), arrival % MINUTE);
  const { key, value, headers } = topic.record({ partition, offset, sequence, time, dice });
  return { key, value, headers, time };
}

/** The records of a partition from offset `start` up to `end`, or as many of them as a batch holds. */
export function generateBatch(topic: SandboxTopic, partition: number, start: number, end: number): RecordBatch {
  const bytes = Buffer.allocUnsafe(Math.min(BATCH_BYTES, Math.max(0, end - start) * MAX_RECORD_BYTES));
  // Most queries never look at headers, so they are made again when asked for.
  const readHeaders = (_: Buffer, index: number): RecordHeader[] =>
    Object.entries(recordAt(topic, partition, start + index).headers ?? {}).map(([name, value]) => [
      name,
      Buffer.from(value),
    ]);
  const batch = new RecordBatch(partition, bytes, BigInt(start), 0, readHeaders);
  for (let index = 0, at = 0; start + index < end && at + MAX_RECORD_BYTES <= bytes.length; index++) {
    const { key, value, time } = recordAt(topic, partition, start + index);
    const keyLength = bytes.write(key, at);
    const valueLength = bytes.write(value, at + keyLength);
    batch.add(index, time, at, keyLength, at + keyLength, valueLength, index);
    at += keyLength + valueLength;
  }
  return batch;
}
