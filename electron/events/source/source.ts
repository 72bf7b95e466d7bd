import { setTimeout as sleep } from 'node:timers/promises';
import type { ReadEvent } from '../../../shared/events.ts';
import { choosePartitions } from '../../sources/lookup.ts';
import { RecordBatch } from '../../sources/record-batch.ts';
import type { ReadRequest, Source, TopicRead } from '../../sources/source.ts';
import { scoped } from '../../system/signals.ts';
import type { OpenReader } from '../open.ts';
import { EventLog, findLog } from './log.ts';
import { toBatches } from './records.ts';
import { type EventSpan, fixSpan, type Reading } from './span.ts';
import { SpanRead } from './span-read.ts';

const POLL_MS = 500;
const PAUSED_MS = 20;

export interface EventSource extends Source {
  /** As `read`, but gives the events themselves. */
  readEvents(request: ReadRequest, signal: AbortSignal): Promise<SpanRead>;
}

/**
 * A store's streams, categories and `$all`, each as a topic of one partition. They are too many to list. The store is
 * opened only once a name is looked for in it.
 */
export function createEventSource(open: () => Promise<OpenReader>, { isRemote }: { isRemote: boolean }): EventSource {
  let opened: Promise<OpenReader> | undefined;
  const logs = new Map<string, EventLog>();

  function reader(): Promise<OpenReader> {
    opened ??= open();
    return opened;
  }

  async function fix(request: ReadRequest, signal: AbortSignal): Promise<[EventSpan, Reading]> {
    const { topic, range, seek = {}, listener, askAboveBytes } = request;
    choosePartitions(topic, [0], range.partitions);
    let told: string | undefined;
    const waiting = (reason: string | undefined): void => {
      if (reason !== told) listener?.waiting(reason);
      told = reason;
    };
    const missed = (text: string): void => listener?.missed(text);
    const reading = { reader: await reader(), signal, waiting, missed, askAboveBytes };
    return [await fixSpan(logs.get(topic) ?? new EventLog(topic), range, seek, reading), reading];
  }

  const source: EventSource = {
    noun: 'stream',
    listTopics: async () => [],
    async locate(name, signal) {
      const log = await findLog(await reader(), name, signal);
      if (log) logs.set(name, log);
      return log && { source, topic: name };
    },
    read: async (request, signal) => readAsTopic(...(await fix(request, signal)), isRemote),
    readEvents: async (request, signal) => new SpanRead(...(await fix(request, signal))),
    close: async () => (await opened)?.close(),
  };
  return source;
}

function readAsTopic(span: EventSpan, reading: Reading, isRemote: boolean): TopicRead {
  const { signal } = reading;
  const read = new SpanRead(span, reading);
  const batches = read.batches();
  let coming: Promise<IteratorResult<readonly ReadEvent[]>> | undefined;
  let { state, fraction } = read;
  let bytes = 0;

  function deliver(events: readonly ReadEvent[]): RecordBatch[] {
    ({ state, fraction } = read);
    const records = toBatches(span.log, events);
    for (const batch of records) bytes += batch.bytes.length;
    if (!read.caughtUp) return records;
    const last = records.pop() ?? new RecordBatch(0, Buffer.alloc(0), state.position);
    last.atEnd = true;
    return [...records, last];
  }

  return {
    partitions: [0],
    timestamped: true,
    valueFormat: 'JSON',
    async poll(paused) {
      if (paused.has(0)) return sleep(PAUSED_MS, [], { signal });
      const next = coming ?? batches.next();
      const step = await scoped([signal], (ended) =>
        Promise.race([next, sleep(POLL_MS, undefined, { signal: ended })]),
      );
      coming = step ? undefined : next;
      if (!step) return [];
      return step.done ? undefined : deliver(step.value);
    },
    fraction: () => fraction,
    states: () => [state],
    estimatedBytes: () => (isRemote && fraction > 0 ? bytes / fraction : 0),
    again: async (nextSignal) => readAsTopic(span, { ...reading, signal: nextSignal }, isRemote),
    describePosition: (_, offset) => span.log.describe(offset),
  };
}
