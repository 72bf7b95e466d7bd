import { setTimeout } from 'node:timers/promises';
import { RiffleError } from '../../shared/errors.ts';
import type { FileAmbiguity } from '../../shared/files.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import type { BrokenRecord, ReadRequest, TopicRead } from '../sources/source.ts';
import { untilAborted } from '../system/signals.ts';
import type { OpenFile, Understood } from './open-file.ts';
import { batchesWithin, type Offsets, offsetsOf } from './range.ts';
import { endOfKnownRecords, type Pass, positionIn } from './records.ts';
import { howToKeepText, howToSet } from './settings.ts';

const QUIET_AFTER_MS = 200;

export function refusal({ message, setting, choices, column }: FileAmbiguity, mayBeText = true): RiffleError {
  const how = howToSet(setting, ...choices.map(({ value }) => value));
  return new RiffleError('FILE', message, { hint: mayBeText ? `${how} ${howToKeepText(column)}` : how });
}

/** A pipe can stay silent for ever, so no wait goes without a timer and the signal. */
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

/** `fixed` are the offsets of the read that this one repeats. */
export function readFile(file: OpenFile, request: ReadRequest, signal: AbortSignal, fixed?: Offsets): TopicRead {
  const { range, listener } = request;
  const { label, isPipe } = file.input;
  let understood: Understood | undefined;
  let offsets = fixed;
  let fraction: number | undefined;
  let ended = false;
  /** Told with the batch that they lie in, as no poll comes once a LIMIT is reached. */
  const problems: BrokenRecord[] = [];

  async function* read(): AsyncGenerator<RecordBatch> {
    understood = await untilAborted(file.understand(), signal);
    const { records } = understood;
    if (records.ambiguities?.[0]) throw refusal(records.ambiguities[0]);
    const isLive = range.to.kind === 'live';
    if (isLive && !records.canFollow && !isPipe) {
      listener?.notice(`${label} is read once. Only a local, uncompressed NDJSON file in UTF-8 is followed.`);
    }
    const pass: Pass = {
      signal,
      follows: isLive && records.canFollow,
      progress: (done) => (fraction = done),
      notice: (text) => listener?.notice(text),
      broken: (_, problem) => problems.push(problem),
    };
    offsets ??= await offsetsOf(range, records, pass);
    yield* batchesWithin(offsets, records, pass);
  }

  const batches = read();
  /** A failure is for the poll that comes to it. */
  function readAhead(): Promise<IteratorResult<RecordBatch>> {
    const next = batches.next();
    next.catch(() => {});
    return next;
  }
  let pending = readAhead();
  // Frees what the format's reader holds, such as a database.
  signal.addEventListener('abort', () => batches.return(undefined).catch(() => {}), { once: true });

  return {
    partitions: [0],
    timestamped: false,
    keyless: true,
    valueFormat: 'JSON',
    async poll(paused) {
      if (ended) return undefined;
      if (paused.has(0)) return setTimeout(QUIET_AFTER_MS, [], { signal });
      const next = await settle(pending, signal);
      for (const problem of problems.splice(0)) listener?.broken?.(problem);
      if (next === 'quiet') {
        // Other formats are read whole before their first record, so their silence says nothing of what follows.
        return isPipe && (understood?.content.format ?? 'ndjson') === 'ndjson' ? [endOfKnownRecords()] : [];
      }
      ended = next.done === true;
      if (ended) return [endOfKnownRecords()];
      pending = readAhead();
      return [next.value];
    },
    columns: () => understood?.records.columns ?? [],
    fraction: () => (ended ? 1 : (fraction ?? file.fraction)),
    estimatedBytes: () => 0,
    again: async (nextSignal) => readFile(file, request, nextSignal, offsets),
    describePosition: (_, offset) => positionIn(label, understood?.records.unit ?? 'line', offset),
  };
}
