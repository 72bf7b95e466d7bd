import { createHash } from 'node:crypto';
import type { AppendResult } from '../../../shared/calls/append.ts';
import { type ErrorCode, RiffleError } from '../../../shared/errors.ts';
import type { ExpectedState, NewEvent, StoredEvent } from '../../../shared/events.ts';
import type { CallInput } from '../../../shared/ipc.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { type TracedEvent, traceIdsOf, withTraceIds } from '../../tracing/trace-ids.ts';
import type { EventStore } from '../store.ts';
import { encodeEvent, faultsOf } from './encode.ts';
import { eventsUpTo, lookForIds, NO_REVISION } from './look-back.ts';

/** After these, the store has certainly written nothing. */
const REFUSALS: readonly ErrorCode[] = ['FORBIDDEN', 'AUTHENTICATION', 'STREAM_DELETED', 'LIMIT'];
/** A stream that moves on this often would never take a pinned append, and the lost one has had its time to land. */
const PINNED_TRIES = 5;

interface Batch {
  readonly connectionId: string;
  readonly stream: string;
  readonly events: readonly TracedEvent[];
  readonly expected: ExpectedState;
}

/** An append that has been written, or may have been. */
interface Attempt {
  /** The stream's last revision before it, if that could be read. */
  readonly after: bigint | undefined;
  readonly expected: ExpectedState;
  readonly digest: string;
}

function digestOf(events: readonly NewEvent[]): string {
  const hash = createHash('sha256');
  for (const { id, type, isJson, data, metadata } of events) {
    hash.update(JSON.stringify([id, type, isJson, data.length, metadata.length]));
    hash.update(data).update(metadata);
  }
  return hash.digest('hex');
}

/** Each try is a span of its own, so the trace ids that were added are no difference. */
function areStoredAs(events: readonly TracedEvent[], stored: readonly StoredEvent[]): boolean {
  const asSent = events.map((event, index) => {
    const ids = event.addTraceIds && stored[index] && traceIdsOf(stored[index].metadata);
    return ids ? { ...event, metadata: withTraceIds(event.metadata, ids) } : event;
  });
  return digestOf(asSent) === digestOf(stored);
}

function keysOf({ connectionId, stream, events }: Batch): string[] {
  return events.map(({ id }) => JSON.stringify([connectionId, stream, id]));
}

function isLoose(expected: ExpectedState): boolean {
  return expected === 'any' || expected === 'streamExists';
}

/**
 * Appends a draft at most once. The store's own test for a repeat is not enough: it compares only ids, forgets them
 * under `any`, and answers a repeat as it does a write. So the stream is read before a retry, and after a success.
 */
export class Appender {
  /** By event. Each was typed by hand, so they stay few. */
  private readonly attempts = new Map<string, Attempt>();

  async send(store: EventStore, draft: CallInput<'append.send'>, signal: AbortSignal): Promise<AppendResult> {
    const faults = faultsOf(draft);
    if (faults.length > 0) return { kind: 'invalid', faults };
    const events = draft.events.map((event) => ({ ...encodeEvent(event), addTraceIds: draft.addTraceIds }));
    if (events.reduce((size, { data, metadata }) => size + data.length + metadata.length, 0) > LIMITS.appendSize.max) {
      throw limitError('appendSize', 'The batch', { hint: 'Append fewer events at a time, or smaller ones.' });
    }
    const batch = { ...draft, events };
    const newest = await eventsUpTo(store, { stream: batch.stream, last: 'end', count: 1 }, signal);
    const tip = newest && (newest[0]?.revision ?? NO_REVISION);
    const earlier = keysOf(batch).flatMap((key) => this.attempts.get(key) ?? []);
    if (earlier.length === 0) return this.write(store, batch, tip, signal);

    const starts = earlier.flatMap(({ after }) => after ?? []);
    const after = starts.sort((a, b) => Number(a - b))[0] ?? NO_REVISION;
    // A stream that now ends before it did then has been deleted since.
    const canLook = tip !== undefined && tip >= after && starts.length === earlier.length;
    const result = canLook ? await this.retry(store, batch, after, signal) : undefined;
    if (result) return result;
    // Given an exact state, the store compares the ids with those in the stream itself.
    const digest = digestOf(events);
    const isSame = earlier.every((attempt) => attempt.expected === batch.expected && attempt.digest === digest);
    return isSame && !isLoose(batch.expected) ? this.write(store, batch, tip, signal) : { kind: 'unverifiable' };
  }

  /** Gives nothing where events are hidden that may be those of an earlier try. */
  private async retry(
    store: EventStore,
    batch: Batch,
    start: bigint,
    signal: AbortSignal,
  ): Promise<AppendResult | undefined> {
    const { stream, events, expected } = batch;
    for (let tries = 0, after = start, known = start; ; tries++) {
      const { found, through, whole } = await lookForIds(store, { stream, after, events }, signal);
      const [first, last] = [found[0], found.at(-1)];
      if (first && last) {
        if (!areStoredAs(events, found)) return { kind: 'idTaken', revision: first.revision };
        return { kind: 'alreadyStored', stream, revision: last.revision, position: last.position };
      }
      if (!whole || through < known) return undefined;
      const isEmpty = through === NO_REVISION;
      if (!isLoose(expected) || tries === PINNED_TRIES || (isEmpty && expected === 'streamExists')) {
        return this.write(store, batch, through, signal);
      }
      // Pinned to what was read, the append cannot follow an earlier try that lands only now.
      const result = await this.write(store, { ...batch, expected: isEmpty ? 'noStream' : through }, through, signal);
      if (result.kind !== 'conflict') return result;
      after = through;
      known = result.actual ?? NO_REVISION;
    }
  }

  private async write(
    store: EventStore,
    batch: Batch,
    tip: bigint | undefined,
    signal: AbortSignal,
  ): Promise<AppendResult> {
    const { stream, events, expected } = batch;
    const fresh = keysOf(batch).filter((key) => !this.attempts.has(key));
    const attempt = { after: tip, expected, digest: digestOf(events) };
    for (const key of fresh) this.attempts.set(key, attempt);
    const unwritten = <Result>(result: Result): Result => {
      for (const key of fresh) this.attempts.delete(key);
      return result;
    };

    const outcome = await store.append(stream, events, expected, signal).catch((error: unknown) => {
      throw error instanceof RiffleError && REFUSALS.includes(error.code) ? unwritten(error) : error;
    });
    if (outcome.kind === 'conflict') return unwritten({ kind: 'conflict', expected, actual: outcome.actual });

    const { revision, position } = outcome;
    const isOld = tip !== undefined && revision <= tip;
    const appended = { kind: 'appended', stream, revision, position } as const;
    // New ids that lie past the old end were written by this call.
    if (!isOld && tip !== undefined && fresh.length === events.length) return appended;
    const stored = (await eventsUpTo(store, { stream, last: revision, count: events.length }, signal)) ?? [];
    if (stored.length < events.length && !isOld) {
      // The store may have answered for an earlier try, which is all one only if that was the same.
      const isSame = keysOf(batch).every((key) => this.attempts.get(key)?.digest === attempt.digest);
      return isSame ? appended : { kind: 'unverifiable' };
    }
    if (!areStoredAs(events, stored)) return unwritten({ kind: 'idTaken', revision });
    if (!isOld) return appended;
    return unwritten({ kind: 'alreadyStored', stream, revision, position: stored.at(-1)?.position ?? position });
  }
}
