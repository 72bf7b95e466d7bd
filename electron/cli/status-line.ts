import type { Writable } from 'node:stream';
import { printable } from './messages.ts';

const ERASE_LINE = '\r\x1b[K';

export type Terminal = Writable & { readonly isTTY?: boolean; readonly columns?: number };

/** Progress, which only a terminal gets and each update overwrites, below the lines that stay. */
export class StatusLine {
  private readonly stream: Terminal;
  private isShown = false;

  constructor(stream: Terminal) {
    this.stream = stream;
  }

  show(progress: string): void {
    if (!this.stream.isTTY) return;
    this.stream.write(ERASE_LINE + printable(progress).slice(0, (this.stream.columns || 80) - 1));
    this.isShown = true;
  }

  erase(): void {
    if (this.isShown) this.stream.write(ERASE_LINE);
    this.isShown = false;
  }

  tell(line: string): void {
    this.erase();
    this.stream.write(`${printable(line)}\n`);
  }
}
