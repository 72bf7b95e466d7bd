import { RiffleError } from '../../shared/errors.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import { packRecords, unpackRecords } from '../sources/packed-records.ts';
import type { StampedRecord } from '../sources/writing.ts';

const FETCH_BYTES = 1024 * 1024;
const RECORDS_PER_CHUNK = 1000;
/** About what a chunk costs beyond its bytes. */
const CHUNK_OVERHEAD = 256;

/** How any process reads the topics that were written to the Sandbox. Each has one partition. */
export interface WrittenTopics {
  names(): Promise<string[]>;
  /** The offset of the first record at or after `time`; the end if there is none, or without a time. */
  offsetAt(topic: string, time?: number): Promise<number>;
  /** Packed records from `first` on, which is at or before `offset`, and the topic's present `end`. */
  fetch(topic: string, offset: number): Promise<{ first: number; bytes: Uint8Array; end: number }>;
}

interface Chunk {
  readonly first: number;
  readonly end: number;
  readonly latestTime: number;
  readonly bytes: Buffer;
}

/** Holds those topics in memory: in main for the app, and in its own process for a command. */
export class WrittenStore implements WrittenTopics {
  private readonly topics = new Map<string, Chunk[]>();
  private size = 0;

  create(topic: string): void {
    if (!this.topics.has(topic)) this.topics.set(topic, []);
  }

  delete(topic: string): void {
    for (const { bytes } of this.chunks(topic)) this.size -= bytes.length + CHUNK_OVERHEAD;
    this.topics.delete(topic);
  }

  /** Stores all the records, or none. */
  append(topic: string, records: readonly StampedRecord[]): void {
    const end = this.end(topic);
    const chunks: Chunk[] = [];
    let { size } = this;
    for (let index = 0; index < records.length; index += RECORDS_PER_CHUNK) {
      const part = records.slice(index, index + RECORDS_PER_CHUNK);
      const bytes = packRecords(part);
      const latestTime = Math.max(...part.map(({ timestamp }) => timestamp));
      chunks.push({ first: end + index, end: end + index + part.length, latestTime, bytes });
      size += bytes.length + CHUNK_OVERHEAD;
    }
    if (size > LIMITS.sandboxWrites.max) {
      throw limitError('sandboxWrites', `Writing more to "${topic}"`, {
        hint: 'The Sandbox is emptied when Riffle ends. Send a result this large to a Kafka cluster.',
      });
    }
    this.chunks(topic).push(...chunks);
    this.size = size;
  }

  async names(): Promise<string[]> {
    return [...this.topics.keys()];
  }

  async offsetAt(topic: string, time = Number.POSITIVE_INFINITY): Promise<number> {
    const chunk = this.chunks(topic).find(({ latestTime }) => latestTime >= time);
    if (!chunk) return this.end(topic);
    return chunk.first + unpackRecords(chunk.bytes).findIndex(({ timestamp }) => timestamp >= time);
  }

  async fetch(topic: string, offset: number): ReturnType<WrittenTopics['fetch']> {
    const chunks = this.chunks(topic);
    const start = chunks.findLastIndex(({ end }) => end <= offset) + 1;
    const parts: Buffer[] = [];
    let size = 0;
    for (let chunk = chunks[start]; chunk && size < FETCH_BYTES; chunk = chunks[start + parts.length]) {
      parts.push(chunk.bytes);
      size += chunk.bytes.length;
    }
    return { first: chunks[start]?.first ?? offset, bytes: Buffer.concat(parts), end: this.end(topic) };
  }

  private chunks(topic: string): Chunk[] {
    const chunks = this.topics.get(topic);
    if (!chunks) throw new RiffleError('UNKNOWN_TOPIC', `There is no topic "${topic}".`);
    return chunks;
  }

  private end(topic: string): number {
    return this.chunks(topic).at(-1)?.end ?? 0;
  }
}
