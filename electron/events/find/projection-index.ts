import type { IndexRead } from '../../../shared/calls/streams.ts';
import { toErrorInfo } from '../../../shared/errors.ts';
import { describedStream, linkTarget, original } from '../../../shared/events.ts';
import type { LookUpContext } from '../look-up.ts';
import { STRETCH } from '../scan.ts';

/** Reads the stream names out of a system projection's links, newest first and a stretch at a time. */
export class ProjectionIndex {
  read: IndexRead;
  private readonly context: LookUpContext;
  private readonly take: (streams: readonly string[]) => void;
  private from: bigint | 'end' = 'end';
  private reading: AbortController | undefined;

  /** `take` is also called, with nothing, when a stretch ends. */
  constructor(stream: string, context: LookUpContext, take: (streams: readonly string[]) => void) {
    this.read = { stream, state: 'partial' };
    this.context = context;
    this.take = take;
  }

  async further(): Promise<void> {
    if (this.read.state !== 'partial') return;
    this.reading = new AbortController();
    const signal = AbortSignal.any([this.reading.signal, this.context.signal]);
    const { stream } = this.read;
    this.read = { stream, state: 'reading' };
    try {
      const whole = await this.readStretch(signal);
      if (!signal.aborted) this.read = { stream, state: whole ? 'whole' : 'partial' };
    } catch (thrown) {
      if (signal.aborted) return;
      const error = toErrorInfo(thrown);
      const absent = ['UNKNOWN_STREAM', 'STREAM_DELETED', 'FORBIDDEN'].includes(error.code);
      this.read = absent ? { stream, state: 'absent' } : { stream, state: 'partial', error };
    }
    this.take([]);
  }

  stop(): void {
    this.reading?.abort();
    if (this.read.state === 'reading') this.read = { ...this.read, state: 'partial' };
  }

  /** Whether it has reached the first link. */
  private async readStretch(signal: AbortSignal): Promise<boolean> {
    const { withReader, stretch = STRETCH } = this.context;
    const count = stretch.events;
    const isAtStart = (): boolean => this.from === -1n;
    if (isAtStart()) return true;
    let links = 0;
    await withReader(async (reader) => {
      // Unresolved: a stream whose first event was truncated has a dead link, and lives all the same.
      const request = { stream: this.read.stream, from: this.from, backwards: true, count, resolveLinks: false };
      for await (const batch of reader.read(request, signal)) {
        signal.throwIfAborted();
        const events = batch.map(original);
        const targets = events.flatMap((event) => linkTarget(event)?.stream ?? []);
        // A category's projection tells of a deletion by a link into the metadata stream.
        this.take(targets.map((target) => describedStream(target) ?? target));
        links += events.length;
        const last = events.at(-1);
        if (last) this.from = last.revision - 1n;
      }
    });
    return links < count || isAtStart();
  }
}
