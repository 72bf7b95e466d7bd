import { RiffleError } from '../../shared/errors.ts';
import { counted } from '../../shared/wording.ts';
import type { WrittenStore } from '../sandbox/written-store.ts';
import { openWriter, type SourceSettings } from '../sources/registry.ts';
import type { NewRecord, TopicWriter } from '../sources/writer.ts';
import type { ConnectionOptions } from './options.ts';

/** Holds a command to its `--allow-writes`, and counts what it writes. */
export class CommandWriter implements TopicWriter {
  private readonly settings: SourceSettings;
  private readonly store: WrittenStore;
  private readonly options: ConnectionOptions;
  private readonly closing = new AbortController();
  private readonly counts = new Map<string, number>();
  private writer: Promise<TopicWriter> | undefined;

  constructor(settings: SourceSettings, store: WrittenStore, options: ConnectionOptions) {
    this.settings = settings;
    this.store = store;
    this.options = options;
  }

  async prepare(topic: string, create?: 'stream' | 'table'): Promise<void> {
    await (await this.open(topic)).prepare(topic, create);
    this.count(topic, 0);
  }

  async write(topic: string, records: readonly NewRecord[]): Promise<void> {
    await (await this.open(topic)).write(topic, records);
    this.count(topic, records.length);
  }

  get used(): boolean {
    return this.counts.size > 0;
  }

  /** Gives a line for each topic, saying how much was written to it. */
  close(): string[] {
    this.closing.abort();
    return [...this.counts].map(([topic, count]) => `${counted(count, 'record')} written to ${topic}`);
  }

  private count(topic: string, records: number): void {
    this.counts.set(topic, (this.counts.get(topic) ?? 0) + records);
  }

  private open(topic: string): Promise<TopicWriter> {
    if (this.options.file?.some(({ name }) => name === topic)) {
      throw new RiffleError('WRITE_REFUSED', `"${topic}" is a file, and files cannot be written to.`, {
        hint: 'Write to a topic of a cluster, or redirect the printed result.',
      });
    }
    if (this.settings.kind === 'kafka' && !this.options.allowWrites) {
      throw new RiffleError('WRITES_OFF', `Writes are off, so nothing was written to "${topic}".`, {
        hint: 'Add --allow-writes.',
      });
    }
    this.writer ??= openWriter(this.settings, this.store, this.closing.signal);
    return this.writer;
  }
}
