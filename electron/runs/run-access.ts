import { type EventAccess, type OpenReader, openEventReader } from '../events/open.ts';
import type { EventReader } from '../events/store.ts';
import { withNeighbours } from '../sources/neighbours.ts';
import type { openSource, SourceSettings } from '../sources/registry.ts';
import type { Source } from '../sources/source.ts';
import type { MainClient } from './main-calls.ts';
import type { RunEvent } from './protocol.ts';

/** Opens what a run reads, for as long as it is used. */
export class RunAccess {
  private readonly open: typeof openSource;
  private readonly main: MainClient;
  private readonly emit: (event: RunEvent) => void;
  private goodbyes: Promise<unknown> = Promise.resolve();

  constructor(open: typeof openSource, main: MainClient, emit: (event: RunEvent) => void) {
    this.open = open;
    this.main = main;
    this.emit = emit;
  }

  /** Settles once all that has been used is closed. */
  get closed(): Promise<unknown> {
    return this.goodbyes;
  }

  /** A slow or failed goodbye neither delays an answer nor spoils it. Only the process's end waits for it. */
  closeWith(goodbye: Promise<unknown>): void {
    this.goodbyes = Promise.allSettled([this.goodbyes, goodbye]);
  }

  async withSource<Value>(settings: SourceSettings, use: (source: Source) => Promise<Value>): Promise<Value> {
    const open = (each: SourceSettings): Promise<Source> =>
      this.open(each, this.main, (access) => this.openTraced(access));
    const source = withNeighbours(await open(settings), settings, { open, find: (name) => this.main.neighbour(name) });
    try {
      return await use(source);
    } finally {
      this.closeWith(source.close());
    }
  }

  async withEvents<Value>(access: EventAccess, use: (reader: EventReader) => Promise<Value>): Promise<Value> {
    const reader = await this.openTraced(access);
    try {
      return await use(reader);
    } finally {
      this.closeWith(reader.close());
    }
  }

  private async openTraced(access: EventAccess): Promise<OpenReader> {
    const reader = await openEventReader(access, this.main.events);
    // The Sandbox's store is in main, and is traced there.
    if (access.kind === 'sandbox' || access.connectionId === undefined) return reader;
    const { tracedReader } = await import('../tracing/traced-reader.ts');
    const traced = tracedReader(reader, access.connectionId, (operations) => this.emit({ kind: 'traced', operations }));
    return { ...traced, close: () => reader.close() };
  }
}
