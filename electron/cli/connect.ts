import { RiffleError } from '../../shared/errors.ts';
import type { KsqlDbSettings } from '../../shared/ksqldb-settings.ts';
import type { KurrentSettings } from '../../shared/kurrent-settings.ts';
import { didYouMean } from '../../shared/suggest.ts';
import { WrittenStore } from '../sandbox/written-store.ts';
import { overlay } from '../sources/overlay.ts';
import { openSource, type SourceSettings } from '../sources/registry.ts';
import type { Source } from '../sources/source.ts';
import { CommandWriter } from './command-writer.ts';
import type { ConnectionOptions, QueryOptions } from './options.ts';

interface Connected {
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
  const settings = named?.settings ?? files ?? { kind: 'sandbox' };
  const written = new WrittenStore();
  const source = await openSource(settings, written);
  return {
    source: named && files ? overlay(await openSource(files, written), source) : source,
    writer: new CommandWriter(settings, written, options),
    declarations: named?.declarations,
  };
}

async function namedSettings(options: ConnectionOptions): Promise<Named | undefined> {
  const { kafka, config, registry, connection } = options;
  if (config !== undefined) return { settings: await (await cluster()).configuredAccess(config, options) };
  if (kafka !== undefined) {
    const settings = { kind: 'kafka', bootstrap: kafka } as const;
    return { settings: registry === undefined ? settings : (await cluster()).namedAccess(settings, registry) };
  }
  if (connection === undefined) return undefined;
  const saved = await savedConnection(connection, options.userDataDir);
  const { settings } = saved;
  if (settings.kind === 'ksqldb') {
    throw new RiffleError('UNSUPPORTED', `"${connection}" is a ksqlDB server, not a Kafka cluster.`, {
      hint: 'Use riffle query, with SELECT or PRINT.',
    });
  }
  if (settings.kind === 'kurrent') {
    throw new RiffleError('UNSUPPORTED', `"${connection}" is a KurrentDB server, not a Kafka cluster.`);
  }
  return {
    ...saved,
    settings: settings.kind === 'kafka' ? (await cluster()).namedAccess(settings, registry) : settings,
  };
}

/** The ksqlDB server that the options name, if they name one. */
export async function namedServer(options: QueryOptions): Promise<KsqlDbSettings | undefined> {
  const { ksqldb: url, bearer, connection, userDataDir } = options;
  if (url !== undefined) return { kind: 'ksqldb', url, auth: bearer ? { kind: 'bearer' } : undefined };
  if (connection === undefined) return undefined;
  // `connect` says what is wrong with the name.
  const saved = await savedConnection(connection, userDataDir).catch(() => undefined);
  return saved?.settings.kind === 'ksqldb' ? saved.settings : undefined;
}

async function savedConnection(
  name: string,
  userDataDir: string | undefined,
): Promise<Named<SourceSettings | KsqlDbSettings | KurrentSettings>> {
  // These bring in zod, which no other run should have to wait for.
  const [{ SANDBOX }, { defaultUserDataDir }, { readWorkspace }] = await Promise.all([
    import('../../shared/connections.ts'),
    import('../workspace/user-data.ts'),
    import('../workspace/workspace-file.ts'),
  ]);
  const folder = userDataDir ?? defaultUserDataDir();
  const { connections: saved, declarations = [] } = await readWorkspace(folder);
  const connections = [SANDBOX, ...saved];
  const [match, another] = connections.filter((connection) => connection.name === name);
  if (another) {
    throw new RiffleError('UNKNOWN_CONNECTION', `Several connections are named "${name}".`, {
      hint: 'Give each a name of its own in the app.',
    });
  }
  if (match) {
    const own = declarations.filter(({ connectionId }) => connectionId === match.id);
    return { settings: match, declarations: own.map(({ text }) => text) };
  }
  const names = connections.map((connection) => connection.name);
  throw new RiffleError('UNKNOWN_CONNECTION', `No connection named "${name}" is saved in ${folder}.`, {
    hint: didYouMean(name, names) ?? `The connections are: ${names.join(', ')}.`,
  });
}
