import { isDeepStrictEqual } from 'node:util';
import type { TopicInfo } from '../../shared/connections.ts';
import { TaskQueue } from '../system/task-queue.ts';
import { type Knowledge, LIST_FRESH_MS, RETRY_MS, Remembered } from './knowledge.ts';
import type { Outline } from './outline.ts';

const SAMPLE_FRESH_MS = 300_000;
const SAMPLES_KEPT = 100;

export interface TopicAccess {
  list(): Promise<readonly TopicInfo[]>;
  streams?(): Promise<readonly string[]>;
  /** Whether a name that is not listed is an event stream's, or one on another connection. */
  holds(name: string): Promise<boolean>;
  sample(topic: string): Promise<Outline>;
  onLearned(): void;
}

/** Moves an entry to the end, and forgets those that were used longest ago. */
function touch<Value>(entries: Map<string, Remembered<Value>>, name: string): Remembered<Value> {
  const entry = entries.get(name) ?? new Remembered<Value>();
  entries.delete(name);
  entries.set(name, entry);
  for (const oldest of [...entries.keys()].slice(0, -SAMPLES_KEPT)) entries.delete(oldest);
  return entry;
}

/** A cluster's topics, and samples of those that the editor has asked about. */
export class TopicKnowledge implements Knowledge {
  private readonly access: TopicAccess;
  private readonly list = new Remembered<readonly TopicInfo[]>();
  private readonly recent = new Remembered<readonly string[]>();
  private readonly samples = new Map<string, Remembered<Outline>>();
  private readonly unlisted = new Map<string, Remembered<boolean>>();
  private readonly queue = new TaskQueue();

  constructor(access: TopicAccess) {
    this.access = access;
  }

  /** Absent until they have been listed. */
  get topics(): readonly TopicInfo[] | undefined {
    return this.list.value;
  }

  get streams(): readonly string[] | undefined {
    return this.recent.value;
  }

  /** False until the name has been looked for. */
  lacks(name: string): boolean {
    return this.spelling(name) === undefined && this.unlisted.get(name)?.value === false;
  }

  outline(name: string): Outline | undefined {
    const topic = this.spelling(name);
    return topic === undefined ? undefined : this.samples.get(topic)?.value;
  }

  /** Lists the topics, and samples those named that exist, so that a half-typed name costs nothing. */
  async learn(names: Iterable<string>): Promise<void> {
    const { list, streams, holds, onLearned } = this.access;
    await this.list.refresh(list, () => LIST_FRESH_MS, onLearned);
    if (!this.topics) return;
    const named = [...names].slice(0, SAMPLES_KEPT);
    // The Sandbox makes its store on first use, which a query of its topics should not pay for.
    const mayMeanEvents = this.topics.length === 0 || named.some((name) => this.listed(name) === undefined);
    if (streams && mayMeanEvents) await this.recent.refresh(streams, () => LIST_FRESH_MS, onLearned);
    await Promise.all(
      named.map(async (name) => {
        if (this.listed(name) === undefined)
          await touch(this.unlisted, name).refresh(
            () => holds(name),
            () => LIST_FRESH_MS,
            onLearned,
          );
        const topic = this.spelling(name);
        if (topic !== undefined) await this.sample(topic);
      }),
    );
  }

  /** For a list that the sidebar fetched, with which the editor must agree. */
  keepTopics(topics: readonly TopicInfo[]): void {
    const isNews = !isDeepStrictEqual(topics, this.topics);
    this.list.keep(topics, LIST_FRESH_MS);
    if (isNews) this.access.onLearned();
  }

  forget(isStale: (name: string) => boolean): void {
    for (const known of [this.samples, this.unlisted])
      for (const name of known.keys()) if (isStale(name)) known.delete(name);
  }

  private spelling(name: string): string | undefined {
    return this.listed(name) ?? (this.unlisted.get(name)?.value ? name : undefined);
  }

  private listed(name: string): string | undefined {
    const alike = this.topics?.filter((topic) => topic.name.toUpperCase() === name.toUpperCase()) ?? [];
    return (alike.length === 1 ? alike[0] : alike.find((topic) => topic.name === name))?.name;
  }

  private sample(topic: string): Promise<void> {
    const sample = touch(this.samples, topic);
    // Each sample takes a process.
    const inTurn = (): Promise<Outline> => this.queue.run(() => this.access.sample(topic));
    return sample.refresh(inTurn, ({ kinds }) => (kinds === 0 ? RETRY_MS : SAMPLE_FRESH_MS), this.access.onLearned);
  }
}
