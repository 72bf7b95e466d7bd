import { once } from 'node:events';
import type { Writable } from 'node:stream';

const HELD_LENGTH = 1024 * 1024;

/** Holds back the start of the output, since a run can start over for as long as nothing has been written. */
export class Output {
  private readonly stream: Writable;
  private readonly holdMs: number | undefined;
  private readonly beforeWrite: () => void;
  private held: (string | Buffer)[] = [];
  private heldLength = 0;
  private timer: NodeJS.Timeout | undefined;
  private written = false;

  /** `holdMs` cuts the holding short, for a reader who is waiting. */
  constructor(stream: Writable, holdMs?: number, beforeWrite: () => void = () => {}) {
    this.stream = stream;
    this.holdMs = holdMs;
    this.beforeWrite = beforeWrite;
  }

  get canDiscard(): boolean {
    return !this.written;
  }

  write(text: string | Buffer): void {
    if (text.length === 0) return;
    this.held.push(text);
    this.heldLength += text.length;
    if (this.written || this.heldLength >= HELD_LENGTH) this.flush();
    else if (this.holdMs !== undefined) this.timer ??= setTimeout(() => this.flush(), this.holdMs);
  }

  discard(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.held = [];
    this.heldLength = 0;
  }

  flush(): void {
    if (this.heldLength === 0) return;
    this.beforeWrite();
    this.written = true;
    for (const text of this.held) this.stream.write(text);
    this.discard();
  }

  /** Resolves when the reader has caught up. */
  async ready(signal?: AbortSignal): Promise<void> {
    if (this.stream.writableNeedDrain) await once(this.stream, 'drain', { signal });
  }
}

/** Resolves when all that was written has left the process. */
export function drained(stream: Writable): Promise<unknown> {
  return new Promise((resolve) => stream.write('', () => setImmediate(resolve)));
}
