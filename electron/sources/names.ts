import { RiffleError, type Span } from '../../shared/errors.ts';
import { didYouMean } from '../../shared/suggest.ts';
import type { Located, Source } from './source.ts';

interface WrittenName {
  readonly text: string;
  /** Only that very spelling will do. */
  readonly quoted: boolean;
  readonly span?: Span;
}

/** Finds what the names in a query mean. The connection's topics are listed once. */
export class TopicNames {
  protected readonly source: Source;
  protected readonly signal: AbortSignal;
  private names: Promise<string[]> | undefined;
  private readonly located = new Map<string, Located>();

  constructor(source: Source, signal: AbortSignal) {
    this.source = source;
    this.signal = signal;
  }

  /** The topic's own spelling of a name. `declared` are the other names that the user may have meant. */
  async find({ text, quoted, span }: WrittenName, declared: readonly string[] = [], hint?: string): Promise<string> {
    this.names ??= this.source.listTopics(this.signal).then((topics) => topics.map(({ name }) => name));
    const names = await this.names;
    if (names.includes(text) || this.located.has(text)) return text;
    const alike = quoted ? [] : names.filter((name) => name.toUpperCase() === text.toUpperCase());
    const [match, another] = alike;
    if (match !== undefined && another === undefined) return match;
    if (another !== undefined) {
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
  placeOf(name: string): Located {
    return this.located.get(name) ?? { source: this.source, topic: name };
  }
}
