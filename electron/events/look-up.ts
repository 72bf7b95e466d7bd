import { type LookUpStatus, NOT_BEGUN } from '../../shared/calls/look-ups.ts';
import { toErrorInfo } from '../../shared/errors.ts';
import type { StoredEvent } from '../../shared/events.ts';
import { type Direction, type Stretch, scanAll } from './scan.ts';
import type { EventReader } from './store.ts';

const PUBLISH_MS = 100;

/** What a run's process lends to a look-up. */
export interface LookUpContext {
  withReader(use: (reader: EventReader) => Promise<void>): Promise<void>;
  publish(status: LookUpStatus): void;
  /** Aborts when the run closes. */
  readonly signal: AbortSignal;
  readonly stretch?: Stretch;
}

/** What the window can do to any look-up. */
export interface Looking {
  further(): void;
  stop(): void;
}

type Take = (events: readonly StoredEvent[], direction?: Direction) => void;

/** Scans `$all` a stretch at a time, and hands each event to `take` once. If `take` throws, the look-up fails. */
export class LookUp implements Looking {
  status = NOT_BEGUN;
  private readonly context: LookUpContext;
  private readonly take: Take;
  private readonly scan: typeof scanAll;
  private scanning: AbortController | undefined;
  private due: NodeJS.Timeout | undefined;

  constructor(context: LookUpContext, take: Take, scan = scanAll) {
    this.context = context;
    this.take = take;
    this.scan = scan;
  }

  /** Also begins it. Resolves when the stretch has ended, however it did. */
  async further(): Promise<void> {
    if (this.scanning || this.status.coverage.complete) return;
    this.scanning = new AbortController();
    const { withReader, stretch } = this.context;
    const signal = AbortSignal.any([this.scanning.signal, this.context.signal]);
    this.enter({ kind: 'scanning' });
    try {
      await withReader(async (reader) => {
        for await (const { events, direction, coverage } of this.scan(reader, this.status.coverage, signal, stretch)) {
          signal.throwIfAborted();
          this.take(events, direction);
          this.status = { ...this.status, coverage };
          this.changed();
        }
      });
      if (!signal.aborted) this.enter({ kind: 'resting' });
    } catch (error) {
      if (!signal.aborted) this.enter({ kind: 'failed', error: toErrorInfo(error) });
    }
  }

  stop(): void {
    this.scanning?.abort();
    if (this.scanning) this.enter({ kind: 'resting' });
  }

  /** Tells the window, soon, that there is something new to fetch. */
  changed(): void {
    this.status = { ...this.status, version: this.status.version + 1 };
    this.due ??= setTimeout(() => this.publish(), PUBLISH_MS);
  }

  private enter(phase: LookUpStatus['phase']): void {
    if (phase.kind !== 'scanning') this.scanning = undefined;
    this.status = { ...this.status, phase, version: this.status.version + 1 };
    this.publish();
  }

  private publish(): void {
    clearTimeout(this.due);
    this.due = undefined;
    this.context.publish(this.status);
  }
}
