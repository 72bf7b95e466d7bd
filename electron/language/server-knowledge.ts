import type { ServerCatalog } from '../../shared/calls/ksqldb.ts';
import { type Knowledge, LIST_FRESH_MS, Remembered } from './knowledge.ts';

/** A ksqlDB server declares its schemas, so nothing is sampled. */
export class ServerKnowledge implements Knowledge {
  private readonly catalog = new Remembered<ServerCatalog>();
  private readonly read: () => Promise<ServerCatalog>;
  private readonly onLearned: () => void;

  constructor(read: () => Promise<ServerCatalog>, onLearned: () => void) {
    this.read = read;
    this.onLearned = onLearned;
  }

  get topics(): Knowledge['topics'] {
    return this.catalog.value?.topics;
  }

  get server(): Knowledge['server'] {
    return { sources: this.catalog.value?.sources };
  }

  lacks(): boolean {
    return false;
  }

  outline(): undefined {
    return undefined;
  }

  learn(): Promise<void> {
    return this.catalog.refresh(this.read, () => LIST_FRESH_MS, this.onLearned);
  }

  /** Asks the server now, however fresh the last answer. */
  async reread(): Promise<ServerCatalog> {
    const catalog = await this.read();
    this.catalog.keep(catalog, LIST_FRESH_MS);
    this.onLearned();
    return catalog;
  }
}
