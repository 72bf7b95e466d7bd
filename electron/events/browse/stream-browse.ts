import type { StreamCommand, StreamRequest } from '../../../shared/calls/events.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { ALL, original, type ReadEvent } from '../../../shared/events.ts';
import { type RunPhase, STOPPED_WHILE_HELD_UP } from '../../../shared/run.ts';
import type { Place, StreamStatus } from '../../../shared/stream-view.ts';
import type { RunReport } from '../../results/run-report.ts';
import { Changes } from '../../system/changes.ts';
import { pause, scoped, untilAborted } from '../../system/signals.ts';
import { follow, readResuming } from '../follow.ts';
import { RevisionGaps } from '../revision-gaps.ts';
import type { EventReader } from '../store.ts';
import { EventResult, type Side } from './event-result.ts';
import { explainAbsence, findHead, findOrigin } from './locate.ts';
import { distanceOf, selectionOf } from './places.ts';
import { SideProgress } from './side-progress.ts';

const SIDES = ['older', 'newer'] as const;
const RETRY_MS = 500;

/** One view of a stream or of `$all`. It reads each way as far as it is asked to, and may follow the newer end. */
export class StreamBrowse {
  readonly result: EventResult;

  private readonly request: StreamRequest;
  private readonly report: RunReport;
  private readonly sides: Record<Side, SideProgress>;
  private readonly changes = new Changes();
  /** Ends what a side is doing, so that it looks again at what is wanted of it. */
  private readonly tasks: Partial<Record<Side, AbortController>> = {};
  /** Why a side's reading is held up. */
  private readonly outages = new Map<Side, string>();
  /** Of the newer side. The older one ends where the stream is cut. */
  private readonly gaps: RevisionGaps | undefined;
  private stage: 'locating' | 'reading' | 'over' = 'locating';
  private isLocated = false;
  private seekFraction: number | undefined;
  private head: Place | undefined;
  private floor: Place | undefined;
  private oldest: bigint | undefined;
  private absence: StreamStatus['absence'];
  private live: boolean;
  private subscription: 'catchingUp' | 'live' | undefined;

  constructor(request: StreamRequest, report: RunReport) {
    this.request = request;
    this.report = report;
    this.live = request.live ?? false;
    const missed = (text: string): void => report.setLoss(this, text);
    this.gaps = request.stream === ALL ? undefined : new RevisionGaps(request.stream, missed);
    this.sides = { older: new SideProgress(request, 'older'), newer: new SideProgress(request, 'newer') };
    this.result = new EventResult(request.newestFirst ?? false, (side) => {
      if (this.sides[side].edge !== 'more') return;
      this.sides[side].wantMore();
      this.changed();
    });
  }

  get status(): StreamStatus {
    const { older, newer } = this.sides;
    const edge = ({ edge }: SideProgress): StreamStatus['older'] =>
      edge === 'loading' && this.stage === 'over' ? 'more' : edge;
    const known = [this.head, newer.kept > 0 ? newer.reached : undefined].filter((place) => typeof place === 'bigint');
    return {
      older: edge(older),
      newer: edge(newer),
      activity: this.activity,
      lastRevision: known.reduce<bigint | undefined>((a, b) => (a !== undefined && a > b ? a : b), undefined),
      hiddenBefore: this.hiddenBefore,
      checkpoint: this.request.stream === ALL && this.subscription ? newer.reached : undefined,
      absence: this.result.rowCount === 0 ? this.absence : undefined,
    };
  }

  /** Ends only by `signal`, or by a failure. */
  async run(reader: EventReader, signal: AbortSignal): Promise<void> {
    try {
      await this.locate(reader, signal);
      this.isLocated = true;
      this.stage = 'reading';
      this.changed();
      await scoped([signal], (both) => Promise.all(SIDES.map((side) => this.drive(side, reader, both))));
    } finally {
      this.stage = 'over';
      this.changes.notify();
    }
  }

  steer(command: StreamCommand): void {
    if (command === 'follow' || command === 'unfollow') {
      if (this.live === (command === 'follow')) return;
      this.live = !this.live;
      // A side that has ended is not loaded further, so what was appended meanwhile comes only by following again.
      if (!this.live && this.sides.newer.ended && this.outages.has('newer'))
        this.report.setLoss(this.outages, STOPPED_WHILE_HELD_UP);
      this.tasks.newer?.abort();
    }
    for (const side of SIDES) {
      const progress = this.sides[side];
      if (command === 'loadMore') progress.wantMore();
      else if (command === 'loadRest') progress.wanted = Number.POSITIVE_INFINITY;
      else if (command === 'stopLoading') {
        progress.wanted = 0;
        if (side === 'older' || !this.subscription) this.tasks[side]?.abort();
      }
    }
    this.changed();
  }

  /** Whether the view is now whole, which it is not if `signal` or the user cancelled. */
  async loadRest(signal: AbortSignal): Promise<boolean> {
    this.steer('loadRest');
    const isWhole = (): boolean => this.isLocated && SIDES.every((side) => this.sides[side].ended);
    while (!isWhole()) {
      if (this.stage === 'over') {
        throw new RiffleError('INTERRUPTED', 'Reading ended before the view held all of its events.', {
          hint: 'Read it again first.',
        });
      }
      if (this.sides.older.wanted !== Number.POSITIVE_INFINITY) return false;
      await untilAborted(this.changes.next(), signal).catch(() => this.steer('stopLoading'));
    }
    return true;
  }

  private get hiddenBefore(): bigint | undefined {
    const { stream, start } = this.request;
    const leavesOutOlder = start.kind === 'after' || start.kind === 'now';
    return stream === ALL || leavesOutOlder || !this.sides.older.ended || this.oldest === 0n ? undefined : this.oldest;
  }

  private get activity(): StreamStatus['activity'] {
    if (this.stage === 'over') return undefined;
    if (this.stage === 'locating') return this.seekFraction === undefined ? undefined : 'seeking';
    if (this.outages.size > 0) return 'reconnecting';
    const { older, newer } = this.sides;
    if ([older, newer].some(({ ended, wanted }) => !ended && wanted === Number.POSITIVE_INFINITY)) return 'loadingRest';
    return this.subscription === 'catchingUp' ? 'catchingUp' : undefined;
  }

  /** The share of the stream that has been read, going by places. */
  private get fraction(): number {
    const { older, newer } = this.sides;
    const [floor, head] = [distanceOf(this.floor), distanceOf(this.head)];
    const low = older.ended ? floor : distanceOf(older.reached ?? this.head);
    const high = distanceOf(newer.reached ?? newer.pending);
    return head > floor ? Math.min(1, Math.max(0, (high - low) / (head - floor))) : 1;
  }

  private get phase(): RunPhase {
    const { activity, seekFraction } = this;
    if (this.stage === 'locating') {
      return seekFraction === undefined ? { kind: 'starting' } : { kind: 'reading', fraction: seekFraction };
    }
    const [reason] = this.outages.values();
    if (reason !== undefined) return { kind: 'waiting', reason };
    if (this.subscription === 'live' && !activity) return { kind: 'live' };
    const busy = this.live || SIDES.some((side) => this.sides[side].edge === 'loading');
    return busy ? { kind: 'reading', fraction: this.fraction } : { kind: 'done' };
  }

  private changed(): void {
    this.report.phase = this.phase;
    this.report.onChange();
    this.changes.notify();
  }

  private async locate(reader: EventReader, signal: AbortSignal): Promise<void> {
    const { request } = this;
    try {
      this.head = await findHead(reader, request, signal);
    } catch (error) {
      if (!(error instanceof RiffleError && error.code === 'UNKNOWN_STREAM')) throw error;
      this.absence = await explainAbsence(reader, request.stream, signal);
      if (!request.wait) throw error;
    }
    const origin = await findOrigin(reader, request, this.head, signal, (fraction) => {
      this.seekFraction = fraction;
      this.changed();
    });
    if (origin.kind === 'after') {
      this.report.setNotice('start', origin.notice);
      if (!origin.hasOlder) this.floor = origin.place;
    }
    for (const side of SIDES) this.sides[side].begin(origin, this.head);
    const { ended, reached } = this.sides.newer;
    if (ended && this.head !== undefined && typeof reached === 'bigint') this.gaps?.expect(reached + 1n);
  }

  private async drive(side: Side, reader: EventReader, signal: AbortSignal): Promise<never> {
    const progress = this.sides[side];
    for (;;) {
      signal.throwIfAborted();
      const follows = side === 'newer' && this.live;
      if (!follows && progress.edge !== 'loading') {
        await untilAborted(this.changes.next(), signal);
        continue;
      }
      const task = new AbortController();
      this.tasks[side] = task;
      try {
        // A subscription leaves out the event at its start, so that one has to be read.
        await scoped([signal, task.signal], (either) =>
          follows && progress.pending === undefined ? this.subscribe(reader, either) : this.read(side, reader, either),
        );
      } catch (error) {
        // The store was there when the view began, so it is waited for also where no call was open as it went down.
        if (error instanceof RiffleError && error.code === 'UNREACHABLE') {
          this.holdUp(side, error.message);
          await pause(RETRY_MS, signal);
          if (!task.signal.aborted) continue;
        } else if (!task.signal.aborted) throw error;
      }
      this.holdUp(side, undefined);
    }
  }

  private async read(side: Side, reader: EventReader, signal: AbortSignal): Promise<void> {
    const progress = this.sides[side];
    const request = progress.nextRead();
    let received = 0;
    for await (const batch of readResuming(reader, request, signal, (reason) => this.holdUp(side, reason))) {
      received += batch.length;
      await this.add(side, batch, signal);
    }
    signal.throwIfAborted();
    if (received === request.count) return;
    progress.ended = true;
    if (side !== 'newer' || this.head === undefined) return;
    progress.advance(this.head);
    if (typeof this.head === 'bigint') this.gaps?.arriveAt(this.head + 1n);
  }

  private async subscribe(reader: EventReader, signal: AbortSignal): Promise<void> {
    const { newer } = this.sides;
    this.subscription = 'catchingUp';
    this.changed();
    try {
      for await (const message of follow(reader, selectionOf(this.request, newer.reached ?? 'start'), signal)) {
        if (message.kind === 'events') await this.add('newer', message.events, signal);
        else if (message.kind === 'checkpoint') newer.advance(message.position);
        else this.subscription = message.kind === 'caughtUp' ? 'live' : 'catchingUp';
        if (message.kind === 'caughtUp') {
          newer.ended = true;
          this.report.setLoss(this.outages, undefined);
        }
        this.holdUp('newer', message.kind === 'reconnecting' ? message.reason : undefined);
      }
    } finally {
      this.subscription = undefined;
    }
  }

  private holdUp(side: Side, reason: string | undefined): void {
    if (reason === undefined) this.outages.delete(side);
    else this.outages.set(side, reason);
    this.changed();
  }

  private async add(side: Side, batch: readonly ReadEvent[], signal: AbortSignal): Promise<void> {
    this.result.add(side, this.sides[side].take(batch));
    if (side === 'newer' && this.gaps) for (const each of batch) this.gaps.pass(original(each).revision);
    const read = batch.at(side === 'older' ? -1 : 0);
    if (read && (side === 'older' || this.oldest === undefined)) this.oldest = original(read).revision;
    this.report.counts.read += batch.length;
    this.report.counts.matched = this.result.rowCount;
    this.holdUp(side, undefined);
    await this.result.spools[side].ready(signal);
  }
}
