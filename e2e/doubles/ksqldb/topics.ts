import { createHash } from 'node:crypto';
import type { NewRecord } from '../../../electron/sources/writer.ts';
import { badStatement } from './refusal.ts';

export interface StoredRecord extends NewRecord {
  readonly timestamp: number;
  readonly partition: number;
  readonly offset: number;
  /** Its place among the records of all topics. */
  readonly sequence: number;
}

export interface Topic {
  readonly name: string;
  /** Of all partitions, in the order of writing. */
  readonly records: StoredRecord[];
  /** One for each partition. */
  readonly endOffsets: number[];
  repeats: number;
}

/** The Kafka cluster behind the server, in memory. */
export class Topics {
  readonly byName = new Map<string, Topic>();
  private written = 0;

  get(name: string): Topic {
    const topic = this.byName.get(name);
    if (!topic) throw badStatement(`Could not find topic '${name}'. Topic names are case-sensitive.`);
    return topic;
  }

  ensure(name: string, partitions: number): void {
    if (this.byName.has(name)) return;
    this.byName.set(name, { name, records: [], endOffsets: new Array<number>(partitions).fill(0), repeats: 1 });
  }

  append(name: string, record: NewRecord): void {
    const { records, endOffsets } = this.get(name);
    const sequence = this.written++;
    const isHashed = record.key !== null && endOffsets.length > 1;
    const spread = isHashed ? createHash('sha1').update(record.key).digest().readUInt32BE() : records.length;
    const partition = spread % endOffsets.length;
    const offset = endOffsets[partition] ?? 0;
    endOffsets[partition] = offset + 1;
    records.push({ ...record, timestamp: record.timestamp ?? Date.now(), partition, offset, sequence });
  }
}

/** The topic with only the last record of each key, and no tombstone. */
export function compacted(topic: Topic): Topic {
  const latest = new Map(topic.records.map((record) => [record.key?.toString('latin1'), record]));
  return { ...topic, records: [...latest.values()].filter(({ value }) => value !== null) };
}
