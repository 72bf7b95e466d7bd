import { execFileSync } from 'node:child_process';
import { onTestFinished } from 'vitest';
import type { KafkaAccess } from '../../../shared/kafka-settings.ts';
import type { ReadRange } from '../../../shared/range.ts';
import type { RecordBatch } from '../../sources/record-batch.ts';
import type { Seek } from '../../sources/source.ts';
import { createKafkaSource } from '../source.ts';

export const BROKER = process.env.RIFFLE_TEST_KAFKA ?? '';

/** Bytes are shown as Latin-1, which alters none. */
const text = (bytes: Buffer | null) => bytes?.toString('latin1') ?? null;

export function recordsOf(batch: RecordBatch) {
  return Array.from({ length: batch.count }, (_, index) => ({
    partition: batch.partition,
    offset: batch.offset(index),
    timestamp: batch.timestamp(index),
    key: text(batch.key(index)),
    value: text(batch.value(index)),
    headers: batch.headers(index).map(([name, value]) => [name, text(value)]),
  }));
}

export interface ReadOptions extends Partial<ReadRange>, Partial<Omit<KafkaAccess, 'kind'>> {
  readonly seek?: Seek;
  readonly patienceMillis?: number;
}

/** A read that keeps all it is told, on a source that closes with the test. By default, of everything there is. */
export async function openRead(topic: string, options: ReadOptions = {}) {
  const { patienceMillis, seek, partitions } = options;
  const { from = { kind: 'start' }, to = { kind: 'present' } } = options;
  const source = createKafkaSource({ kind: 'kafka', bootstrap: BROKER, ...options }, patienceMillis);
  onTestFinished(() => source.close());
  const controller = new AbortController();
  const notices: string[] = [];
  const waits: (string | undefined)[] = [];
  const losses: string[] = [];
  const listener = {
    notice: (notice: string) => notices.push(notice),
    missed: (text: string) => losses.push(text),
    waiting: (why?: string) => waits.push(why),
  };
  const read = await source.read({ topic, range: { from, to, partitions }, seek, listener }, controller.signal);

  const records: ReturnType<typeof recordsOf> = [];
  const atEnd = new Map<number, boolean>();
  /** Polls until `done`, or to the read's end. */
  async function until(done = () => false, paused: number[] = []) {
    while (!done()) {
      const batches = await read.poll(new Set(paused));
      if (!batches) break;
      for (const batch of batches) {
        for (const record of recordsOf(batch)) records.push(record);
        atEnd.set(batch.partition, batch.atEnd);
      }
    }
  }
  return {
    source,
    read,
    controller,
    records,
    notices,
    losses,
    waits,
    atEnd,
    until,
    untilCaughtUp: () => until(() => read.partitions.every((partition) => atEnd.get(partition))),
    /** By partition, and within it as delivered. */
    values: () => records.toSorted((a, b) => a.partition - b.partition).map(({ value }) => value),
  };
}

export async function readAll(topic: string, options?: ReadOptions) {
  const reading = await openRead(topic, options);
  await reading.until();
  return reading;
}

/** Writes each line as a record with librdkafka. */
export function kcat(topic: string, lines: readonly string[], ...options: string[]): void {
  execFileSync('kcat', ['-P', '-b', BROKER, '-t', topic, ...options], { input: `${lines.join('\n')}\n` });
}

export function numbered(count: number, prefix = '', width = 0): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}${index}`.padEnd(width, '.'));
}

let topics = 0;

export function uniqueTopic(): string {
  return `test-${Date.now().toString(36)}-${topics++}`;
}
