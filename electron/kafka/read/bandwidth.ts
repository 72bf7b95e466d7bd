import { pause } from '../../system/signals.ts';

/** Holds all the fetches of a connection to an average rate. */
export class Bandwidth {
  private readonly bytesPerSecond: number;
  /** When the bytes received so far will have been paid for. */
  private paidAt = 0;

  constructor(bytesPerSecond = Number.POSITIVE_INFINITY) {
    this.bytesPerSecond = bytesPerSecond;
  }

  /** A quarter of a second's worth, so that rows keep coming. */
  get largestFetch(): number {
    return Math.ceil(this.bytesPerSecond / 4);
  }

  spend(bytes: number): void {
    this.paidAt = Math.max(this.paidAt, performance.now()) + (bytes / this.bytesPerSecond) * 1000;
  }

  async ready(signal: AbortSignal): Promise<void> {
    while (this.paidAt > performance.now()) await pause(Math.min(this.paidAt - performance.now(), 1000), signal);
  }
}
