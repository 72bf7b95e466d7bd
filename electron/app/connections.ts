import type { ConnectionCheck } from '../../shared/connection-check.ts';
import { SANDBOX, type SavedConnection, type TopicInfo } from '../../shared/connections.ts';
import { RiffleError } from '../../shared/errors.ts';
import { parseBootstrap } from '../kafka/client/address.ts';
import type { WrittenTopics } from '../sandbox/written-store.ts';
import { openSource, type SourceSettings } from '../sources/registry.ts';
import type { Source } from '../sources/source.ts';
import type { WorkspaceStore } from '../workspace/workspace-store.ts';

/** The saved connections, with a source for each whose topics have been asked for. Runs open their own. */
export class Connections {
  private readonly store: WorkspaceStore;
  private readonly written: WrittenTopics;
  private readonly open = new Map<string, { source: Promise<Source>; dropped: AbortController }>();
  private readonly quitting = new AbortController();

  constructor(store: WorkspaceStore, written: WrittenTopics) {
    this.store = store;
    this.written = written;
  }

  settings(connectionId: string): SourceSettings {
    const connection = [SANDBOX, ...this.store.workspace.connections].find(({ id }) => id === connectionId);
    if (connection) return connection;
    throw new RiffleError('UNKNOWN_CONNECTION', 'This connection has been removed.', {
      hint: 'Choose another connection for the tab.',
    });
  }

  async save(connection: SavedConnection): Promise<void> {
    if (connection.id === SANDBOX.id) throw new RiffleError('FORBIDDEN', 'The Sandbox cannot be changed.');
    // Refused now, so that a password pasted into the address never reaches the disk.
    parseBootstrap(connection.bootstrap);
    await this.store.saveConnection(connection);
    this.drop(connection.id);
  }

  async remove(connectionId: string): Promise<void> {
    await this.store.removeConnection(connectionId);
    this.drop(connectionId);
  }

  async test(connection: SavedConnection): Promise<ConnectionCheck> {
    const { checkKafka } = await import('../kafka/check.ts');
    return checkKafka(connection, this.quitting.signal);
  }

  async topics(connectionId: string): Promise<readonly TopicInfo[]> {
    const entry = this.open.get(connectionId) ?? {
      source: openSource(this.settings(connectionId), this.written),
      dropped: new AbortController(),
    };
    this.open.set(connectionId, entry);
    const { signal } = entry.dropped;
    try {
      const topics = await (await entry.source).listTopics(signal);
      signal.throwIfAborted();
      return topics;
    } catch (error) {
      // Edited meanwhile, so the answer that counts comes from the new address.
      if (signal.aborted && !this.quitting.signal.aborted) return this.topics(connectionId);
      throw error;
    }
  }

  close(): void {
    this.quitting.abort();
    for (const connectionId of this.open.keys()) this.drop(connectionId);
  }

  private drop(connectionId: string): void {
    const entry = this.open.get(connectionId);
    this.open.delete(connectionId);
    entry?.dropped.abort();
    // Nobody is left to tell of a source that fails to open or to close.
    entry?.source.then((source) => source.close()).catch(() => {});
  }
}
