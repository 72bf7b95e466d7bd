import { Worker } from 'node:worker_threads';
import type { Wanted } from '../snapshot.ts';
import type { Chunk } from './chunk.ts';
import type { Written } from './part-writer.ts';
import type { Measures, Place } from './places.ts';

export interface ThreadJob {
  readonly chunk: Chunk;
  readonly path: string;
  readonly places: readonly Place[];
}

/** Nothing where the thread could not do the job. */
export type ThreadReply = { readonly written: Written; readonly measures: readonly Measures[] } | undefined;

let program: URL | undefined;

/** From now on, long captures share their work with threads that run the built `part-thread.ts`. */
export function allowPartThreads(builtProgram: URL): void {
  program = builtProgram;
}

/** A thread that writes parts, in the order that they are asked for. */
export class PartThread {
  private readonly worker: Worker;
  private readonly waiting: ((reply: ThreadReply) => void)[] = [];
  private hasEnded = false;

  private constructor(url: URL, only: Wanted | undefined) {
    this.worker = new Worker(url, { workerData: only, execArgv: [] });
    this.worker.on('message', (reply: ThreadReply) => this.waiting.shift()?.(reply));
    // Without its help, the reader does all the work itself.
    this.worker.on('error', () => {});
    this.worker.on('exit', () => {
      this.hasEnded = true;
      for (const answer of this.waiting.splice(0)) answer(undefined);
    });
  }

  static start(count: number, only: Wanted | undefined): PartThread[] {
    const url = program;
    return url ? Array.from({ length: count }, () => new PartThread(url, only)) : [];
  }

  get jobs(): number {
    return this.hasEnded ? Number.POSITIVE_INFINITY : this.waiting.length;
  }

  write(job: ThreadJob): Promise<ThreadReply> {
    this.worker.postMessage(job);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  async close(): Promise<void> {
    await this.worker.terminate();
  }
}
