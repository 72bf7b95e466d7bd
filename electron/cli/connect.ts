import type { Connection } from '../../shared/connections.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { FelderaSettings } from '../../shared/feldera-settings.ts';
import type { KsqlDbSettings } from '../../shared/ksqldb-settings.ts';
import { severalNamed, splitQualified } from '../../shared/qualified-names.ts';
import { didYouMean } from '../../shared/suggest.ts';
import type { WorkspaceDeclaration } from '../../shared/workspace.ts';
import { openEventStore } from '../events/open.ts';
import { WrittenStore } from '../sandbox/written-store.ts';
import { type Neighbour, withNeighbours } from '../sources/neighbours.ts';
import { overlay } from '../sources/overlay.ts';
import { openSource, type SourceSettings } from '../sources/registry.ts';
import type { Source } from '../sources/source.ts';
import { CommandWriter } from './command-writer.ts';
import type { ConnectionOptions, QueryOptions } from './options.ts';

export interface Connected {
  /** Of the first of the connections that the options name. */
  readonly kind: SourceSettings['kind'];
  readonly source: Source;
  readonly writer: CommandWriter;
  readonly declarations?: string[];
}

interface Named<Settings = SourceSettings> {
  readonly settings: Settings;
  /** Those that the app has saved for the connection. */
  readonly declarations?: string[];
}

/** A plain --kafka needs none of it. */
const cluster = (): Promise<typeof import('./cluster-access.ts')> => import('./cluster-access.ts');

export async function connect(options: ConnectionOptions): Promise<Connected> {
  const files = options.file && ({ kind: 'files', files: options.file } as const);
  const named = await namedSettings(options);
  const events = options.kurrent === undefined ? undefined : (await cluster()).kurrentAccess(options.kurrent);
  // A file hides a topic of its name, and in a query a topic hides a stream.
  const [settings = { kind: 'sandbox' }, ...others] = [named?.settings, events, files].filter(
    (each) => each !== undefined,
  );
  const written = new WrittenStore();
  const open = (each: SourceSettings): Promise<Source> => openSource(each, written, openEventStore);
  let source = await open(settings);
  for (const other of others) source = overlay(await open(other), source);
  return {
    kind: settings.kind,
    source: withNeighbours(source, settings, { open, find: (name) => savedNeighbour(name, options, named?.settings) }),
    writer: new CommandWriter(settings, written, options),
    declarations: named?.declarations,
  };
}

async function savedNeighbour(
  name: string,
  options: ConnectionOptions,
  own: SourceSettings | undefined,
): Promise<Neighbour | undefined> {
  const named = splitQualified(name, (await readSaved(options)).connections);
  if (!named) return undefined;
  const { connection, topic } = named;
  const place = { connection: connection.name, topic };
  if (own && connection.name === options.connection) return { ...place, settings: own };
  const hasSecrets = connection.kind === 'kafka' || connection.kind === 'kurrent';
  const settings = hasSecrets
    ? (await cluster()).neighbourAccess(connection, connection.name)
    : await accessOf(connection);
  return { ...place, settings };
}

async function accessOf(connection: Connection, registry?: string): Promise<SourceSettings> {
  switch (connection.kind) {
    case 'sandbox':
      return { kind: 'sandbox' };
    case 'files':
      return connection;
    case 'kafka':
      return (await cluster()).namedAccess(connection, registry);
    case 'kurrent':
      return (await cluster()).kurrentAccess(connection);
    case 'feldera':
      throw new RiffleError('UNSUPPORTED', `"${connection.name}" is a Feldera server, not a Kafka cluster.`, {
        hint: 'Use riffle query, with a program or with --pipeline.',
      });
    default:
      throw new RiffleError('UNSUPPORTED', `"${connection.name}" is a ksqlDB server, not a Kafka cluster.`, {
        hint: 'Use riffle query, with SELECT or PRINT.',
      });
  }
}

async function namedSettings(options: ConnectionOptions): Promise<Named | undefined> {
  const { kafka, config, registry, connection } = options;
  if (config !== undefined) return { settings: await (await cluster()).configuredAccess(config, options) };
  if (kafka !== undefined) {
    const settings = { kind: 'kafka', bootstrap: kafka } as const;
    return { settings: registry === undefined ? settings : (await cluster()).namedAccess(settings, registry) };
  }
  if (connection === undefined) return undefined;
  const saved = await savedConnection(connection, options);
  return { ...saved, settings: await accessOf(saved.settings, registry) };
}

/** The ksqlDB or Feldera server that the options name, if they name one. */
export async function namedServer(options: QueryOptions): Promise<KsqlDbSettings | FelderaSettings | undefined> {
  const { ksqldb: url, feldera, bearer, connection } = options;
  if (feldera !== undefined) return (await cluster()).felderaAt(feldera);
  if (url !== undefined) return { kind: 'ksqldb', url, auth: bearer ? { kind: 'bearer' } : undefined };
  if (connection === undefined) return undefined;
  // `connect` says what is wrong with the name.
  const saved = await savedConnection(connection, options).catch(() => undefined);
  return saved?.settings.kind === 'ksqldb' || saved?.settings.kind === 'feldera' ? saved.settings : undefined;
}

async function readSaved({
  workspace,
  userDataDir,
}: ConnectionOptions): Promise<{ place: string; connections: Connection[]; declarations: WorkspaceDeclaration[] }> {
  // These bring in zod, which no other run should have to wait for.
  const [{ allConnections }, { defaultUserDataDir }, { readNamedWorkspace, readWorkspace }] = await Promise.all([
    import('../../shared/connections.ts'),
    import('../workspace/user-data.ts'),
    import('../workspace/workspace-file.ts'),
  ]);
  const place = workspace ?? userDataDir ?? defaultUserDataDir();
  const {
    connections,
    files,
    declarations = [],
  } = await (workspace === undefined ? readWorkspace : readNamedWorkspace)(place);
  return { place, connections: allConnections(connections, files), declarations };
}

async function savedConnection(name: string, options: ConnectionOptions): Promise<Named<Connection>> {
  const { place, connections, declarations } = await readSaved(options);
  const [match, another] = connections.filter((connection) => connection.name === name);
  if (another) throw severalNamed(name);
  if (match) {
    const own = declarations.filter(({ connectionId }) => connectionId === match.id);
    return { settings: match, declarations: own.map(({ text }) => text) };
  }
  const names = connections.map((connection) => connection.name);
  throw new RiffleError('UNKNOWN_CONNECTION', `No connection named "${name}" is saved in ${place}.`, {
    hint: didYouMean(name, names) ?? `The connections are: ${names.join(', ')}.`,
  });
}
