import type { TopicInfo } from '../../shared/connections.ts';
import { type Knowledge, LIST_FRESH_MS, RETRY_MS, Remembered } from './knowledge.ts';
import type { Outline } from './outline.ts';

const SAMPLE_FRESH_MS = 300_000;
const SAMPLES_KEPT = 100;

export interface TopicAccess {
  list(): Promise<readonly TopicInfo[]>;
  sample(topic: string): Promise<Outline>;
  onLearned(): void;
}

/** A cluster's topics, and samples of those that the editor has asked about. */
export class TopicKnowledge implements Knowledge {
  private readonly access: TopicAccess;
  private readonly list = new Remembered<readonly TopicInfo[]>();
  /** The one used last is last. */
  private readonly samples = new Map<string, Remembered<Outline>>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(access: TopicAccess) {
    this.access = access;
  }

  /** Absent until they have been listed. */
  get topics(): readonly TopicInfo[] | undefined {
    return this.list.value;
  }

  /** False until the topics have been listed. */
  lacks(name: string): boolean {
    return this.topics !== undefined && this.spelling(name) === undefined;
  }

  outline(name: string): Outline | undefined {
    const topic = this.spelling(name);
    return topic === undefined ? undefined : this.samples.get(topic)?.value;
  }

  /** Lists the topics, and samples those named that exist, so that a half-typed name costs nothing. */
  async learn(names: Iterable<string>): Promise<void> {
    const { list, onLearned } = this.access;
    await this.list.refresh(list, () => LIST_FRESH_MS, onLearned);
    await Promise.all(
      [...names]
        .flatMap((name) => this.spelling(name) ?? [])
        .slice(0, SAMPLES_KEPT)
        .map((topic) => this.sample(topic)),
    );
  }

  private spelling(name: string): string | undefined {
    const alike = this.topics?.filter((topic) => topic.name.toUpperCase() === name.toUpperCase()) ?? [];
    return (alike.length === 1 ? alike[0] : alike.find((topic) => topic.name === name))?.name;
  }

  private sample(topic: string): Promise<void> {
    const sample = this.samples.get(topic) ?? new Remembered<Outline>();
    this.samples.delete(topic);
    this.samples.set(topic, sample);
    for (const oldest of [...this.samples.keys()].slice(0, -SAMPLES_KEPT)) this.samples.delete(oldest);
    const inTurn = (): Promise<Outline> => {
      // Each sample takes a process.
      const taken = this.queue.then(() => this.access.sample(topic));
      this.queue = taken.catch(() => {});
      return taken;
    };
    return sample.refresh(inTurn, ({ kinds }) => (kinds === 0 ? RETRY_MS : SAMPLE_FRESH_MS), this.access.onLearned);
  }
}
