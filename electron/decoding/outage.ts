import { toErrorInfo } from '../../shared/errors.ts';
import type { Registry } from '../registry/registry.ts';
import { JsonOutput } from '../serdes/json/output.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { attempt } from './base-decoder.ts';
import type { PayloadDecoder } from './decoder.ts';

/** How long a read waits for a silent registry, once, before it goes on without it. */
const PATIENCE_MILLIS = 3000;
export const RETRY_MILLIS = 1000;
/** How long a read waits for each retry, which goes on behind it. */
const RETRY_PATIENCE_MILLIS = 150;
/** Silence is counted in ticks, as a thread that is busy, say with loading a library, cannot hear an answer. */
const TICK_MILLIS = 50;

const scratch = new JsonOutput(0);

/** A fault that may be gone when the registry is asked again. */
export class Unanswered extends Undecodable {}

/** The fault of a payload that cannot be decoded just because the registry has not answered. */
export function unansweredAt(decoder: PayloadDecoder, batch: RecordBatch, index: number): Unanswered | undefined {
  scratch.length = 0;
  const outcome = attempt(scratch, () => decoder.transcode(batch, index, scratch));
  return outcome instanceof Unanswered ? outcome : undefined;
}

export function isUnanswered(decoder: PayloadDecoder, batch: RecordBatch, index: number): boolean {
  return decoder.awaitsRegistry && unansweredAt(decoder, batch, index) !== undefined;
}

/** Keeps a registry that is down or hangs from holding up a read. A topic's keys and values share one. */
export class Outage {
  /** Of the latest outage. It stays, for the ids that went unasked meanwhile. */
  fault: Unanswered | undefined = undefined;
  isOn = false;
  private readonly signal: AbortSignal;
  private retryAt = 0;
  private inFlight = 0;

  constructor(signal: AbortSignal) {
    this.signal = signal;
  }

  get mayAsk(): boolean {
    return !this.isOn || (this.inFlight === 0 && performance.now() >= this.retryAt);
  }

  /** Runs `lookups` unless it is too soon to try again, and waits for them as long as is fair. Rejects only on abort. */
  ask(registry: Registry, lookups: () => Promise<void>): Promise<void> | undefined {
    if (!this.mayAsk) return undefined;
    let patience = this.isOn ? RETRY_PATIENCE_MILLIS : PATIENCE_MILLIS;
    let lookedAt = performance.now();
    return new Promise<void>((resolve) => {
      const timer = setInterval(() => {
        if (registry.heardAt > lookedAt) patience = PATIENCE_MILLIS;
        else if (registry.isAsked) patience -= TICK_MILLIS;
        lookedAt = performance.now();
        if (patience > 0) return;
        if (!this.isOn) this.begin(`The Schema Registry at ${registry.url} has not answered.`);
        resolve(clearInterval(timer));
      }, TICK_MILLIS);
      this.run(lookups).then(() => resolve(clearInterval(timer)));
    }).then(() => this.signal.throwIfAborted());
  }

  private begin(cause: string): void {
    this.isOn = true;
    this.fault = new Unanswered(cause);
  }

  private async run(lookups: () => Promise<void>): Promise<void> {
    this.inFlight++;
    try {
      await lookups();
      this.isOn = false;
    } catch (error) {
      this.begin(toErrorInfo(error).message);
      this.retryAt = performance.now() + RETRY_MILLIS;
    }
    this.inFlight--;
  }
}
