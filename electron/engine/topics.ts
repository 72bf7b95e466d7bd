import type { Identifier, Select } from '../../shared/ksql/ast.ts';
import { type Catalog, relationsOf } from '../../shared/ksql/check/catalog.ts';
import type { ReadRange } from '../../shared/range.ts';
import type { QueryRequest } from '../../shared/run.ts';
import type { ScalarObserver } from '../serdes/json/sample.ts';
import { TopicNames } from '../sources/names.ts';
import type { ReadRequest, Source, TopicRead } from '../sources/source.ts';
import { NONE_PAUSED } from '../sources/source.ts';
import { type Formats, TopicDecoding } from './input/topic-decoding.ts';
import type { Sample } from './sample.ts';

const NEWEST_SAMPLED = 200;

/** Reads, decodes and samples the topics that a script names. */
export class Topics extends TopicNames {
  private readonly decoders: QueryRequest['decoders'];

  constructor(source: Source, signal: AbortSignal, decoders?: QueryRequest['decoders']) {
    super(source, signal);
    this.decoders = decoders;
  }

  /** Takes a name that `find` gave. */
  read(request: ReadRequest, signal: AbortSignal): Promise<TopicRead> {
    const { source, topic } = this.placeOf(request.topic);
    return source.read({ ...request, topic }, signal);
  }

  /** One for each sample, so that a plan and its reads agree on what was guessed. */
  decoding(name: string, formats: Formats, sample: Sample): TopicDecoding {
    const { signal } = this;
    const { source, topic } = this.placeOf(name);
    const chosen = this.decoders?.find((each) => (each.topic ?? name) === name);
    sample.decoding ??= new TopicDecoding({
      topic,
      formats,
      chosen,
      registry: source.registry,
      shape: sample.shape,
      signal,
    });
    return sample.decoding;
  }

  /** Adds the first records of a range to the sample, or the newest where the range starts near the end. */
  async sample(
    topic: string,
    formats: Formats,
    { from, partitions }: Pick<ReadRange, 'from' | 'partitions'>,
    sample: Sample,
    { onScalar, onProgress }: { onScalar?: ScalarObserver; onProgress?: (fraction: number) => void } = {},
  ): Promise<void> {
    const count = Math.min(NEWEST_SAMPLED, from.kind === 'newest' ? from.count : NEWEST_SAMPLED);
    const start = from.kind === 'newest' || from.kind === 'end' ? ({ kind: 'newest', count } as const) : from;
    const reading = new AbortController();
    try {
      const range = { from: start, to: { kind: 'present' }, partitions } as const;
      const raw = await this.read({ topic, range }, AbortSignal.any([this.signal, reading.signal]));
      const read = this.decoding(topic, formats, sample).apply(raw, formats);
      sample.isJson = read.valueFormat === 'JSON';
      for (let batches = await read.poll(NONE_PAUSED); batches; batches = await read.poll(NONE_PAUSED)) {
        sample.add(batches, onScalar);
        if (sample.size > 0 || sample.isEncoded) return;
        // A CSV file is read, or downloaded, whole before its first record.
        if (batches.length === 0 && read.fraction() > 0) onProgress?.(read.fraction());
      }
    } finally {
      reading.abort();
    }
  }
}

/** The streams and tables under a query that lie on the connection, known without checking anything. */
export function realSourcesOf(select: Select, catalog: Catalog, visited = new Set<Select>()): Identifier[] {
  if (visited.has(select)) return [];
  visited.add(select);
  return relationsOf(select).flatMap((name) => {
    const writers = catalog.writersOf(name);
    return writers.length === 0 ? name : writers.flatMap(({ query }) => realSourcesOf(query, catalog, visited));
  });
}
