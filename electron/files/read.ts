import { setTimeout } from 'node:timers/promises';
import { RiffleError } from '../../shared/errors.ts';
import type { ReadRange } from '../../shared/range.ts';
import { choosePartitions } from '../sources/lookup.ts';
import { RecordBatch } from '../sources/record-batch.ts';
import type { TopicRead } from '../sources/source.ts';
import type { Input } from './input.ts';
import { type LineRange, LineScanner } from './line-scanner.ts';

const QUIET_AFTER_MS = 200;

export function checkFileRange(topic: string, { from, to, partitions }: ReadRange): void {
  choosePartitions(topic, [0], partitions);
  if (to.kind === 'live') {
    throw new RiffleError('INVALID_RANGE', `${topic} is a file, which cannot be followed.`, {
      hint: 'Read it to its end instead. A pipe is read until it closes.',
    });
  }
  if (from.kind === 'time' || from.kind === 'last' || to.kind === 'time') {
    throw new RiffleError('INVALID_RANGE', `${topic} is a file, whose lines have no timestamps to take a range of.`, {
      hint: 'Compare the time field in WHERE, or give offsets, which count lines from 0.',
    });
  }
}

export async function readNdjson(input: Input, range: ReadRange, signal: AbortSignal): Promise<TopicRead> {
  const scanner = new LineScanner(input, await findLines(input, range, signal));
  let pending = readAhead(scanner);
  let ended = false;
  return {
    partitions: [0],
    timestamped: false,
    keyless: true,
    valueFormat: 'JSON',
    async poll(paused) {
      if (ended) return undefined;
      if (paused.has(0)) return setTimeout(QUIET_AFTER_MS, [], { signal });
      const batch = await settle(pending, signal);
      if (batch === 'quiet') return input.size === undefined ? [endOfKnownLines()] : [];
      ended = batch === undefined;
      if (!ended) pending = readAhead(scanner);
      return [batch ?? endOfKnownLines()];
    },
    fraction: () => (ended ? 1 : input.size ? scanner.position / input.size : 0),
    estimatedBytes: () => 0,
    again: (nextSignal) => readNdjson(input, range, nextSignal),
    describePosition: (_, offset) => `${input.label}, line ${offset + 1n}`,
  };
}

async function findLines(input: Input, { from, to }: ReadRange, signal: AbortSignal): Promise<LineRange> {
  const lines = {
    from: from.kind === 'offset' ? Number(from.offset) : from.kind === 'end' ? Infinity : 0,
    to: to.kind === 'offset' ? Number(to.offset) : Infinity,
    skip: 0,
  };
  if (from.kind !== 'newest') return lines;

  const scanner = new LineScanner(input, lines);
  let records = 0;
  for (let pending = readAhead(scanner); ; ) {
    const batch = await settle(pending, signal);
    if (batch === undefined) return { ...lines, skip: records - from.count };
    if (batch === 'quiet') continue;
    records += batch.count;
    pending = readAhead(scanner);
  }
}

/** A failure is for the poll that comes to it, and no poll comes once a LIMIT is reached. */
function readAhead(scanner: LineScanner): Promise<RecordBatch | undefined> {
  const batch = scanner.next();
  batch.catch(() => {});
  return batch;
}

/** A pipe can stay silent for ever, so no wait for one goes without a timer and the signal. */
async function settle<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value | 'quiet'> {
  signal.throwIfAborted();
  const settled = new AbortController();
  const outcome = await Promise.race([
    promise,
    setTimeout(QUIET_AFTER_MS, 'quiet' as const, { signal: settled.signal }),
  ]).finally(() => settled.abort());
  signal.throwIfAborted();
  return outcome;
}

function endOfKnownLines(): RecordBatch {
  const batch = new RecordBatch(0, Buffer.alloc(0), 0n);
  batch.atEnd = true;
  return batch;
}
