import { type ErrorInfo, toErrorInfo } from '../../shared/errors.ts';
import { pause } from '../system/signals.ts';
import { takingTurns } from '../system/turns.ts';

export const LEAST_REST_MS = 25;

interface Work {
  isBehind(): boolean;
  /** True if it had to go through all the rows, and not only the new ones. */
  pass(): Promise<boolean>;
}

/** Keeps something that is worked out from a result up to date, one pass at a time. */
export class Follower {
  /** How far a pass that the user waits for has got. */
  progress: number | undefined = 0;
  error: ErrorInfo | undefined;

  private readonly work: Work;
  private readonly onChange: () => void;
  private readonly closing = new AbortController();
  readonly signal = this.closing.signal;
  readonly takeTurn = takingTurns(this.signal);
  private working = false;

  constructor(work: Work, onChange: () => void) {
    this.work = work;
    this.onChange = onChange;
  }

  /** Call when the result may have changed. */
  follow(): void {
    if (this.working || this.error || !this.work.isBehind()) return;
    this.working = true;
    this.catchUp().catch((error: unknown) => {
      this.error = toErrorInfo(error);
      this.onChange();
    });
  }

  /** A pass awaits this between its steps. */
  advance(fraction: number): Promise<void> {
    if (this.progress !== undefined) this.progress = Math.min(1, fraction);
    this.onChange();
    return this.takeTurn();
  }

  close(): void {
    this.closing.abort();
  }

  private async catchUp(): Promise<void> {
    // The change that woke it may be only half made.
    await pause(0, this.signal);
    while (this.work.isBehind()) {
      const [began, isAwaited] = [performance.now(), this.progress !== undefined];
      const wasWhole = await this.work.pass();
      if (isAwaited || !this.work.isBehind()) this.progress = undefined;
      this.onChange();
      // A large result that keeps changing gets no more than half of the time.
      await pause(Math.max(LEAST_REST_MS, wasWhole && !isAwaited ? performance.now() - began : 0), this.signal);
    }
    this.working = false;
  }
}
