import { isDeepStrictEqual } from 'node:util';
import { isActive, type RunStatus } from '../../shared/run.ts';

const MIN_INTERVAL_MS = 50;
/** The window redraws for each status, on cores that a run needs while it reads history or falls behind its source. */
const MAX_INTERVAL_MS = 250;
const RATE_WINDOW_MS = 2000;
/** How often a rate is looked at again while no records arrive to prompt it. */
const RATE_DECAY_MS = 500;

export type UntimedStatus = Omit<RunStatus, 'recordsPerSecond' | 'elapsedMs'>;

/** Turns any number of changes into at most twenty statuses a second, and none while nothing changes. */
export class StatusPublisher {
  private readonly describe: () => UntimedStatus;
  private readonly send: (status: RunStatus) => void;
  private readonly startedAt = performance.now();
  private readonly samples = [{ time: this.startedAt, read: 0 }];
  private last: RunStatus | undefined;
  private lookedAt = Number.NEGATIVE_INFINITY;
  private pending: NodeJS.Timeout | undefined;
  private decay: NodeJS.Timeout | undefined;

  constructor(describe: () => UntimedStatus, send: (status: RunStatus) => void) {
    this.describe = describe;
    this.send = send;
  }

  changed(rowCount: number, behindSince?: number): void {
    const now = performance.now();
    const wait = this.lookedAt + this.intervalAt(now, behindSince) - now;
    const firstRows = rowCount > 0 && !this.last?.rowCount;
    if (wait <= 0 || firstRows) this.publish();
    else this.pending ??= setTimeout(() => this.publish(), wait);
  }

  publish(): void {
    clearTimeout(this.pending);
    clearTimeout(this.decay);
    this.pending = undefined;
    const now = performance.now();
    this.lookedAt = now;

    const untimed = this.describe();
    const recordsPerSecond = isActive(untimed.phase) ? this.recentRate(now, untimed.counts.read) : 0;
    if (recordsPerSecond > 0) this.decay = setTimeout(() => this.publish(), RATE_DECAY_MS);
    if (isDeepStrictEqual({ ...untimed, recordsPerSecond, elapsedMs: this.last?.elapsedMs }, this.last)) return;
    // Sorting or searching a finished result sends statuses too.
    const ended = this.last && !isActive(this.last.phase) ? this.last : undefined;
    this.last = { ...untimed, recordsPerSecond, elapsedMs: ended?.elapsedMs ?? Math.round(now - this.startedAt) };
    this.send(this.last);
  }

  private intervalAt(now: number, behindSince = now): number {
    const behindMs = now - (this.last?.phase.kind === 'reading' ? this.startedAt : behindSince);
    return Math.max(MIN_INTERVAL_MS, Math.min(MAX_INTERVAL_MS, behindMs));
  }

  private recentRate(now: number, read: number): number {
    const { samples } = this;
    // The count falls when a run starts over.
    if (read < (samples.at(-1)?.read ?? 0)) samples.splice(0, samples.length, { time: now, read: 0 });
    samples.push({ time: now, read });
    const firstInWindow = samples.findIndex(({ time }) => time > now - RATE_WINDOW_MS);
    samples.splice(0, firstInWindow - 1);
    const [base = { time: now, read }] = samples;
    const span = Math.min(RATE_WINDOW_MS, Math.max(MIN_INTERVAL_MS, now - base.time));
    return Math.ceil(((read - base.read) * 1000) / span);
  }
}
