import { createHash } from 'node:crypto';
import type { ReadRange } from '../../../shared/range.ts';
import type { CoveredPartition } from '../../../shared/snapshots.ts';
import { minOffset } from '../../kafka/read/span.ts';
import type { RecordBatch } from '../../sources/record-batch.ts';
import type { PartitionState, ReadRequest, Source, TopicRead } from '../../sources/source.ts';
import { scoped } from '../../system/signals.ts';
import type { Manifest, Mark } from './manifest.ts';

const CHANGED = 'the last records that were read of it are gone or differ';

/** Thrown where what is new cannot be told from what a snapshot has. `reason` is a clause. */
export class CannotResume {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

function markOf(batch: RecordBatch, index: number): Mark {
  const hash = createHash('sha256').update(`${batch.timestamp(index)} ${batch.keyLength(index)} `);
  const digest = hash
    .update(batch.key(index) ?? '')
    .update(batch.value(index) ?? '')
    .digest('base64');
  return { partition: batch.partition, offset: String(batch.offset(index)), digest };
}

/**
 * A read that notes how far it got. With an earlier snapshot it delivers only what follows that, but starts at each
 * partition's last known record: a topic that was made again has the same offsets, and other records at them.
 */
export class TrackedRead {
  read: TopicRead | undefined;
  private readonly source: Pick<Source, 'read'>;
  private readonly earlier: ReadonlyMap<number, CoveredPartition>;
  private readonly marks: Map<number, Mark>;
  /** The marks that have yet to be found again. */
  private readonly unconfirmed = new Map<number, Mark>();
  private from: ReadRange['from'] | undefined;

  constructor(source: Pick<Source, 'read'>, previous: Manifest | undefined) {
    this.source = source;
    this.earlier = new Map(previous?.summary.covered.map((covered) => [covered.partition, covered]));
    this.marks = new Map(previous?.resume?.marks.map((mark) => [mark.partition, mark]));
    this.from = previous?.resume?.from;
  }

  get covered(): CoveredPartition[] {
    return (this.read?.states?.() ?? [])
      .map(({ partition, start, end }) => ({
        partition,
        start: this.earlier.get(partition)?.start ?? String(start),
        end: String(end),
      }))
      .sort((a, b) => a.partition - b.partition);
  }

  get resume(): Manifest['resume'] {
    return this.read?.states && this.from && { from: this.from, marks: [...this.marks.values()] };
  }

  async open(request: ReadRequest, signal: AbortSignal): Promise<TopicRead> {
    const { from } = request.range;
    // All that arrives later belongs to a range that began at the newest records.
    this.from ??= from.kind === 'newest' || from.kind === 'end' ? { kind: 'start' } : from;
    const seek = this.earlier.size > 0 ? await this.findSeek(request, signal) : undefined;
    const read = await this.source.read({ ...request, seek }, signal);
    this.read = read;
    const poll: TopicRead['poll'] = async (paused) => {
      const batches = await read.poll(paused);
      for (const batch of batches ?? []) this.note(batch);
      if (batches) return batches;
      this.checkExtents(read.states?.() ?? []);
      if (this.unconfirmed.size > 0) throw new CannotResume(CHANGED);
      return undefined;
    };
    return {
      partitions: read.partitions,
      timestamped: read.timestamped,
      poll,
      fraction: () => read.fraction(),
      states: () => read.states?.() ?? [],
      estimatedBytes: () => read.estimatedBytes(),
      again: (next) => read.again(next),
      describePosition: (partition, offset) => read.describePosition(partition, offset),
    };
  }

  private async findSeek(request: ReadRequest, signal: AbortSignal): Promise<ReadRequest['seek']> {
    const states = await scoped([signal], async (looking) => {
      const read = await this.source.read({ ...request, partial: false, listener: undefined }, looking);
      return read.states?.() ?? [];
    });
    this.checkExtents(states);
    const fromOffsets = new Map<number, bigint>();
    for (const { partition, start } of states) {
      const mark = this.marks.get(partition);
      const isRetained = mark !== undefined && BigInt(mark.offset) >= start;
      if (isRetained) this.unconfirmed.set(partition, mark);
      fromOffsets.set(partition, BigInt(isRetained ? mark.offset : (this.earlier.get(partition)?.end ?? start)));
    }
    return { fromOffsets, fromOffset: [...fromOffsets.values()].reduce(minOffset) };
  }

  private checkExtents(states: readonly PartitionState[]): void {
    const byPartition = new Map(states.map((state) => [state.partition, state]));
    for (const { partition, end } of this.earlier.values()) {
      const state = byPartition.get(partition);
      if (!state || state.end < BigInt(end)) throw new CannotResume('it holds less than it did');
      if (state.end > BigInt(end) && (state.oldest ?? 0n) > BigInt(end))
        throw new CannotResume('the records that came next have been deleted');
    }
  }

  private note(batch: RecordBatch): void {
    const { partition } = batch;
    const earlier = this.earlier.get(partition);
    if (earlier && batch.count > 0 && batch.offset(0) < BigInt(earlier.end)) {
      const end = BigInt(earlier.end);
      const mark = this.unconfirmed.get(partition);
      const marked = mark && BigInt(mark.offset);
      batch.retain((index) => {
        const offset = batch.offset(index);
        if (offset === marked && markOf(batch, index).digest === mark?.digest) this.unconfirmed.delete(partition);
        return offset >= end;
      });
    }
    if (batch.count === 0) return;
    if (this.unconfirmed.has(partition)) throw new CannotResume(CHANGED);
    this.marks.set(partition, markOf(batch, batch.count - 1));
  }
}
