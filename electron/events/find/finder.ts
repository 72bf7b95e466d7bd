import { isDeepStrictEqual } from 'node:util';
import type { FoundStreams, StreamQuery } from '../../../shared/calls/streams.ts';
import { categoryStream, STREAMS, typeStream } from '../../../shared/events.ts';
import { type Looking, LookUp, type LookUpContext } from '../look-up.ts';
import { Catalogue } from './catalogue.ts';
import { ProjectionIndex } from './projection-index.ts';

/** While the scan runs, an answer lasts this many times as long as it took, so that answering cannot starve it. */
const SCAN_SHARE = 5;

type Answer = Pick<FoundStreams, 'categories' | 'types'> & ReturnType<Catalogue['find']>;

/**
 * Finds streams by a scan of `$all`, which is the truth. The system projections may be off or stale, so they only add
 * names from beyond the scan's reach, and count for nothing once it has covered the log.
 */
export class StreamFinder implements Looking {
  private readonly context: LookUpContext;
  private readonly catalogue = new Catalogue();
  private readonly scan: LookUp;
  private readonly began = Date.now();
  private readonly indexes = new Map<string, ProjectionIndex>();
  /** Those that bear on the last query. */
  private inUse: readonly ProjectionIndex[] = [];
  private last: { query: StreamQuery; version: number; answer: Answer; dueAt: number } | undefined;

  constructor(context: LookUpContext) {
    this.context = context;
    this.scan = new LookUp(context, (events) => this.catalogue.addEvents(events));
  }

  async further(): Promise<void> {
    await Promise.all([this.scan, ...this.inUse].map((part) => part.further()));
  }

  stop(): void {
    for (const part of [...this.inUse, this.scan]) part.stop();
    this.scan.changed();
  }

  found(query: StreamQuery, start: number, count: number): FoundStreams {
    this.switchIndexes(this.scan.status.coverage.complete ? [] : this.indexesFor(query));
    const { scanned, linked, ...suggestions } = this.answer(query);
    const end = start + count;
    const page = [
      ...scanned.slice(start, end),
      ...linked.slice(Math.max(0, start - scanned.length), Math.max(0, end - scanned.length)),
    ];
    return {
      asOf: this.began,
      total: scanned.length + linked.length,
      start,
      streams: page.map(({ name, last }) => ({ name, last })),
      fromIndexes: linked.length,
      indexes: this.inUse.map(({ read }) => read),
      ...suggestions,
    };
  }

  /** Kept until something changes, as scrolling asks the same again and again. */
  private answer(query: StreamQuery): Answer {
    const { version, coverage, phase } = this.scan.status;
    const { last } = this;
    const asked = performance.now();
    const recent = last && (last.version === version || (phase.kind === 'scanning' && asked < last.dueAt));
    if (recent && isDeepStrictEqual(last.query, query)) return last.answer;
    const { scanned, linked } = this.catalogue.find(query, this.began);
    const answer = { scanned, linked: coverage.complete ? [] : linked, ...this.catalogue.suggestions() };
    this.last = { query, version, answer, dueAt: asked + (performance.now() - asked) * SCAN_SHARE };
    return answer;
  }

  private indexesFor({ category, type }: StreamQuery): ProjectionIndex[] {
    if (type) return [this.index(typeStream(type), type)];
    const all = this.index(STREAMS);
    // A category's links are one to an event, so they are worth reading only where the one to a stream fall short.
    const fallsShort = all.read.state === 'absent' || all.read.state === 'partial';
    return category && fallsShort ? [all, this.index(categoryStream(category))] : [all];
  }

  private switchIndexes(wanted: readonly ProjectionIndex[]): void {
    for (const index of this.inUse) if (!wanted.includes(index)) index.stop();
    for (const index of wanted) if (!this.inUse.includes(index)) void index.further();
    this.inUse = wanted;
  }

  private index(stream: string, type?: string): ProjectionIndex {
    const index =
      this.indexes.get(stream) ??
      new ProjectionIndex(stream, this.context, (names) => {
        for (const name of names) this.catalogue.addLinked(name, type);
        this.scan.changed();
      });
    this.indexes.set(stream, index);
    return index;
  }
}
