import { isDeepStrictEqual } from 'node:util';
import type { ConnectionForm, SecretsStatus } from '../../shared/calls/connections.ts';
import type { ConnectionCheck } from '../../shared/connection-check.ts';
import { rulesOf } from '../../shared/connection-kinds.ts';
import {
  type Connection,
  FILES,
  type FilesConnection,
  filesConnection,
  holdsEvents,
  holdsTopics,
  isSaved,
  SANDBOX,
  type SavedConnection,
  type TopicInfo,
} from '../../shared/connections.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { FelderaAccess } from '../../shared/feldera-settings.ts';
import { listSecrets } from '../../shared/kafka-secrets.ts';
import type { Secrets } from '../../shared/kafka-settings.ts';
import type { KsqlDbAccess } from '../../shared/ksqldb-settings.ts';
import type { KurrentAccess } from '../../shared/kurrent-settings.ts';
import { splitQualified } from '../../shared/qualified-names.ts';
import { type EventAccess, openEventStore } from '../events/open.ts';
import type { EventStore } from '../events/store.ts';
import type { KsqlDbServer } from '../ksqldb/server.ts';
import type { WrittenTopics } from '../sandbox/written-store.ts';
import type { SecretStore } from '../secrets/secret-store.ts';
import type { Neighbour } from '../sources/neighbours.ts';
import { openSource, type SourceSettings } from '../sources/registry.ts';
import type { Source } from '../sources/source.ts';
import { needOfConnection, needOfFile } from '../workspace/local-uses.ts';
import type { WorkspaceStore } from '../workspace/workspace-store.ts';
import { secretOwner } from '../workspace/workspaces.ts';
import { requireFullPaths } from './certificate-paths.ts';
import { type Access, driverOf } from './connection-kinds.ts';

/** What was entered, with any password moved out of its address before a message or the disk can get it. */
async function tidy(form: ConnectionForm): Promise<ConnectionForm> {
  const rules = rulesOf(form.connection);
  const { settings: connection, secrets } = rules.splitCredentials(form.connection);
  await driverOf(connection).validate(connection);
  requireFullPaths(rules.certificates(connection));
  return { connection, secrets: { ...form.secrets, ...secrets } };
}

const SERVER_NAMES: Partial<Record<Connection['kind'], string>> = {
  ksqldb: 'ksqlDB',
  kurrent: 'KurrentDB',
  feldera: 'Feldera',
};

type OpenEvents = (access: EventAccess, connectionId: string) => Promise<EventStore>;

/** The saved connections, with a source for each whose topics have been asked for. Runs open their own. */
export class Connections {
  private readonly store: WorkspaceStore;
  private readonly secrets: SecretStore;
  private readonly written: WrittenTopics;
  private readonly onAnotherCluster: (connectionId: string) => void;
  private readonly openEvents: OpenEvents;
  private readonly unlocked = new WeakMap<SavedConnection, Access>();
  private readonly open = new Map<string, { source: Promise<Source>; dropped: AbortController }>();
  private readonly stores = new Map<string, Promise<EventStore>>();
  private readonly quitting = new AbortController();
  private builtIn: FilesConnection | undefined;

  /** `onAnotherCluster` hears of unchanged settings that have come to lead elsewhere, as a port-forward can. */
  constructor(
    store: WorkspaceStore,
    secrets: SecretStore,
    written: WrittenTopics,
    onAnotherCluster: (connectionId: string) => void,
    openEvents: OpenEvents = openEventStore,
  ) {
    this.openEvents = openEvents;
    this.store = store;
    this.secrets = secrets;
    this.written = written;
    this.onAnotherCluster = onAnotherCluster;
  }

  get all(): Connection[] {
    return [SANDBOX, this.files, ...this.store.workspace.connections];
  }

  /** The object stays the same until a file changes, so it can key a cache. */
  get files(): FilesConnection {
    const current = filesConnection(this.store.workspace.connections, this.store.workspace.files);
    if (!this.builtIn || !isDeepStrictEqual(current, this.builtIn)) this.builtIn = current;
    return this.builtIn;
  }

  /** Without its secrets. */
  find(connectionId: string): Connection {
    const connection = this.all.find(({ id }) => id === connectionId);
    if (connection) return connection;
    throw new RiffleError('UNKNOWN_CONNECTION', 'This connection has been removed.', {
      hint: 'Choose another connection for the tab.',
    });
  }

  /** With its secrets. The object stays the same until the connection is saved again, so it can key a cache. */
  access(connectionId: string): SourceSettings | KsqlDbAccess | KurrentAccess | FelderaAccess {
    const connection = this.find(connectionId);
    if (connection.kind === 'files') for (const file of connection.files) this.store.requireAllowed(needOfFile(file));
    if (!isSaved(connection)) return connection;
    const known = this.unlocked.get(connection);
    if (known) return known;
    const access = this.unlock(connection);
    driverOf(access).watch?.(access, () => this.onAnotherCluster(connectionId));
    this.unlocked.set(connection, access);
    return access;
  }

  /** The access of a connection that Riffle's own engine can query. */
  settings(connectionId: string): SourceSettings {
    const access = this.access(connectionId);
    if (access.kind === 'ksqldb' || access.kind === 'feldera') throw this.notACluster(connectionId);
    return access.kind === 'kurrent' ? this.eventAccess(connectionId) : access;
  }

  /** What a name such as `Production/orders` means. */
  neighbour(name: string): Neighbour | undefined {
    const named = splitQualified(name, this.all);
    return (
      named && { connection: named.connection.name, settings: this.settings(named.connection.id), topic: named.topic }
    );
  }

  /** The access of a connection that has topics. */
  cluster(connectionId: string): SourceSettings {
    if (!holdsTopics(this.find(connectionId))) throw this.notACluster(connectionId);
    return this.settings(connectionId);
  }

  /** What a run needs to open the connection's event store. */
  eventAccess(connectionId: string): EventAccess {
    const access = holdsEvents(this.find(connectionId)) ? this.access(connectionId) : undefined;
    if (access?.kind === 'sandbox') return access;
    if (access?.kind === 'kurrent') return { ...access, connectionId };
    throw new RiffleError('UNSUPPORTED', `"${this.find(connectionId).name}" is not an event store.`, {
      hint: 'Choose a KurrentDB connection, or the Sandbox.',
    });
  }

  /** Main's own store, which stays open until the connection is edited or removed. */
  async events(connectionId: string): Promise<EventStore> {
    const store = this.stores.get(connectionId) ?? this.openEvents(this.eventAccess(connectionId), connectionId);
    this.stores.set(connectionId, store);
    return store;
  }

  server(connectionId: string): KsqlDbAccess {
    const access = this.access(connectionId);
    if (access.kind === 'ksqldb') return access;
    throw new RiffleError('UNSUPPORTED', `"${this.find(connectionId).name}" is not a ksqlDB server.`, {
      hint: 'Choose a ksqlDB connection.',
    });
  }

  /** For reading from a ksqlDB server, until Riffle quits. */
  async ask<Answer>(
    connectionId: string,
    question: (server: KsqlDbServer, signal: AbortSignal) => Promise<Answer>,
  ): Promise<Answer> {
    const access = this.server(connectionId);
    const { openKsqlDb } = await import('../ksqldb/client/open.ts');
    return question(openKsqlDb(access), this.quitting.signal);
  }

  feldera(connectionId: string): FelderaAccess {
    const access = this.access(connectionId);
    if (access.kind === 'feldera') return access;
    throw new RiffleError('UNSUPPORTED', `"${this.find(connectionId).name}" is not a Feldera server.`, {
      hint: 'Choose a Feldera connection.',
    });
  }

  secretsStatus(connectionId: string): SecretsStatus {
    const connection = this.store.workspace.connections.find(({ id }) => id === connectionId);
    const slots = connection ? rulesOf(connection).secretSlots(connection) : [];
    return {
      saved: slots.filter((slot) => this.secrets.get(this.owner(connectionId), slot)).map(({ name }) => name),
      lost: slots.filter(({ name }) => this.secrets.isLost(this.owner(connectionId), name)).map(({ name }) => name),
      whyMemoryOnly: this.secrets.whyMemoryOnly(),
    };
  }

  async save(form: ConnectionForm): Promise<SavedConnection> {
    const { connection, secrets } = await tidy(form);
    const { id } = connection;
    if (id === SANDBOX.id) throw new RiffleError('FORBIDDEN', 'The Sandbox cannot be changed.');
    if (id === FILES.id || connection.name === this.files.name) {
      throw new RiffleError('INVALID_SETTINGS', `"${this.files.name}" is the connection that holds your files.`, {
        hint: 'Give this one another name.',
      });
    }
    await this.secrets.set(this.owner(id), rulesOf(connection).secretSlots(connection), secrets);
    await this.store.saveConnection(connection).catch(async (error: unknown) => {
      if (!this.store.workspace.connections.some((saved) => saved.id === id)) await this.secrets.remove(this.owner(id));
      throw error;
    });
    this.drop(id);
    return connection;
  }

  async remove(connectionId: string): Promise<void> {
    await this.secrets.remove(this.owner(connectionId));
    await this.store.removeConnection(connectionId);
    this.drop(connectionId);
  }

  async test(form: ConnectionForm, signal: AbortSignal): Promise<ConnectionCheck> {
    const { connection, secrets } = await tidy(form);
    const access = this.unlock(connection, secrets);
    return driverOf(access).check(access, AbortSignal.any([signal, this.quitting.signal]));
  }

  async topics(connectionId: string): Promise<readonly TopicInfo[]> {
    if (connectionId === FILES.id)
      return this.files.files.map(({ name }) => ({ name, partitions: 1, internal: false }));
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
    this.dropAll();
  }

  dropAll(): void {
    for (const connectionId of [...this.open.keys(), ...this.stores.keys()]) this.drop(connectionId);
  }

  private owner(connectionId: string): string {
    return secretOwner(this.store.place.path, connectionId);
  }

  private notACluster(connectionId: string): RiffleError {
    const { name, kind } = this.find(connectionId);
    const what = kind === 'files' ? 'a list of files' : `a ${SERVER_NAMES[kind]} server`;
    return new RiffleError('UNSUPPORTED', `"${name}" is ${what}, not a Kafka cluster.`, {
      hint: 'Choose a Kafka connection, or the Sandbox.',
    });
  }

  private unlock(connection: SavedConnection, given: Secrets = {}): Access {
    const { id, name } = connection;
    // A form may differ from what is saved, and still hold the files that someone else named.
    const saved = this.store.workspace.connections.find((each) => each.id === id);
    this.store.requireAllowed(saved && needOfConnection(saved));
    const secrets: Secrets = {};
    const slots = rulesOf(connection).secretSlots(connection);
    const missing = slots.filter((slot) => {
      const value = given[slot.name] ?? this.secrets.get(this.owner(id), slot);
      if (value) secrets[slot.name] = value;
      return !value && (slot.required || (value === undefined && this.secrets.isLost(this.owner(id), slot.name)));
    });
    if (missing.length === 0) return { ...connection, secrets };
    const lost = missing.some((slot) => this.secrets.isLost(this.owner(id), slot.name));
    const why = this.secrets.whyMemoryOnly();
    const lostHint = why ? `${why} Secrets last until Riffle quits.` : 'The keyring could not decrypt what was saved.';
    throw new RiffleError('SECRET_NEEDED', `"${name}" needs ${listSecrets(missing)}.`, {
      hint: lost
        ? lostHint
        : 'A secret is used only with the workspace, the addresses and the security that it was entered for.',
    });
  }

  private drop(connectionId: string): void {
    const entry = this.open.get(connectionId);
    this.open.delete(connectionId);
    entry?.dropped.abort();
    // Nobody is left to tell of a source that fails to open or to close.
    entry?.source.then((source) => source.close()).catch(() => {});
    this.stores
      .get(connectionId)
      ?.then((store) => store.close())
      .catch(() => {});
    this.stores.delete(connectionId);
  }
}
