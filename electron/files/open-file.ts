import type { FileSource } from '../../shared/files.ts';
import type { Input } from './bytes/input.ts';
import { type Content, openContent } from './content.ts';
import { openRecords } from './open-records.ts';
import { type Opening, quietPass, type Records } from './records.ts';

export interface Understood {
  readonly content: Content;
  readonly records: Records;
}

/** A file with its settings. What it holds is worked out once, for all its reads. */
export class OpenFile {
  readonly input: Input;
  /** How far that work has come. */
  fraction = 0;
  private readonly file: FileSource;
  private readonly signal: AbortSignal;
  private readonly cleanups: (() => Promise<void>)[] = [];
  private understanding: Promise<Understood> | undefined;

  /** The work goes on until `signal` aborts, whichever read began it. */
  constructor(file: FileSource, input: Input, signal: AbortSignal) {
    this.file = file;
    this.input = input;
    this.signal = signal;
  }

  understand(): Promise<Understood> {
    const { file, input, signal } = this;
    const opening: Opening = {
      ...quietPass(signal),
      progress: (fraction) => (this.fraction = fraction),
      defer: (cleanup) => this.cleanups.push(cleanup),
    };
    this.understanding ??= openContent(file, input, signal).then(async (content) => ({
      content,
      records: await openRecords(file, content, opening),
    }));
    return this.understanding;
  }

  /** Comes after the signal has aborted. The input stays open. */
  async close(): Promise<void> {
    await Promise.allSettled([this.understanding]);
    await Promise.allSettled(this.cleanups.splice(0).map((cleanup) => cleanup()));
  }
}
