import { RiffleError } from '../../shared/errors.ts';
import type { Identifier, Select } from '../../shared/ksql/ast.ts';
import { type Catalog, relationsOf } from '../../shared/ksql/check/catalog.ts';
import type { ReadRange } from '../../shared/range.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { didYouMean } from '../../shared/suggest.ts';
import type { ScalarObserver } from '../serdes/json/sample.ts';
import type { Located, ReadRequest, Source, TopicRead } from '../sources/source.ts';
import { NONE_PAUSED } from '../sources/source.ts';
import { type Formats, TopicDecoding } from './input/topic-decoding.ts';
import type { Sample } from './sample.ts';

const NEWEST_SAMPLED = 200;

/** A connection's topics, listed once. */
export class Topics {
  private readonly source: Source;
  private readonly signal: AbortSignal;
  private readonly decoders: QueryRequest['decoders'];
  private names: Promise<string[]> | undefined;
  private readonly located = new Map<string, Located>();

  constructor(source: Source, signal: AbortSignal, decoders?: QueryRequest['decoders']) {
    this.decoders = decoders;
    this.source = source;
    this.signal = signal;
  }

  /** The topic's own spelling of a name. `declared` are the other names that the user may have meant. */
  async find({ text, quoted, span }: Identifier, declared: readonly string[] = [], hint?: string): Promise<string> {
    this.names ??= this.source.listTopics(this.signal).then((topics) => topics.map(({ name }) => name));
    const names = await this.names;
    if (names.includes(text) || this.located.has(text)) return text;
    const alike = quoted ? [] : names.filter((name) => name.toUpperCase() === text.toUpperCase());
    if (alike.length === 1) return alike[0]!;
    if (alike.length > 1) {
      throw new RiffleError('UNKNOWN_TOPIC', `"${text}" could be any of the topics ${alike.join(', ')}.`, {
        span,
        hint: 'Spell it exactly.',
      });
    }
    const located = await this.source.locate?.(text, this.signal).catch((error: unknown) => {
      throw error instanceof RiffleError ? new RiffleError(error.code, error.message, { ...error, span }) : error;
    });
    if (located?.source === this.source && names.includes(located.topic)) return located.topic;
    if (located) {
      this.located.set(text, located);
      return text;
    }
    const listed = names.length > 0 && names.length <= 10 ? `The topics here are ${names.join(', ')}.` : undefined;
    throw new RiffleError('UNKNOWN_TOPIC', `There is no ${this.source.noun ?? 'topic'} named "${text}".`, {
      span,
      hint:
        hint ??
        didYouMean(text, [...names, ...declared]) ??
        listed ??
        'Check its name, and that this is the right connection.',
    });
  }

  /** It is an event stream, or lies on another connection. */
  isUnlisted(name: string): boolean {
    return this.located.has(name);
  }

  /** Whether a name that `find` gave is this connection's `topic`, perhaps by way of another to the same cluster. */
  async leadsTo(name: string, topic: string): Promise<boolean> {
    const place = this.placeOf(name);
    if (place.topic !== topic || !this.isUnlisted(name)) return place.topic === topic;
    const [there, here] = await Promise.all([place.source, this.source].map((each) => each.clusterId?.(this.signal)));
    return there !== undefined && there === here;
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

  /** Takes a name that `find` gave. */
  placeOf(name: string): Located {
    return this.located.get(name) ?? { source: this.source, topic: name };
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
