import { RiffleError } from '../../shared/errors.ts';
import { didYouMean } from '../../shared/suggest.ts';
import { openSource, type SourceSettings } from '../sources/registry.ts';
import type { Source } from '../sources/source.ts';
import type { ConnectionOptions } from './options.ts';

export async function connect(options: ConnectionOptions): Promise<Source> {
  const settings = await namedSettings(options);
  if (!options.file) return openSource(settings ?? { kind: 'sandbox' });
  const files = await openSource({ kind: 'files', files: options.file });
  return settings ? overlay(files, await openSource(settings)) : files;
}

async function namedSettings(options: ConnectionOptions): Promise<SourceSettings | undefined> {
  if (options.kafka !== undefined) return { kind: 'kafka', bootstrap: options.kafka };
  return options.connection === undefined ? undefined : savedConnection(options.connection, options.userDataDir);
}

async function savedConnection(name: string, userDataDir: string | undefined): Promise<SourceSettings> {
  // These bring in zod, which no other run should have to wait for.
  const [{ SANDBOX }, { defaultUserDataDir }, { readWorkspace }] = await Promise.all([
    import('../../shared/connections.ts'),
    import('../workspace/user-data.ts'),
    import('../workspace/workspace-file.ts'),
  ]);
  const folder = userDataDir ?? defaultUserDataDir();
  const connections = [SANDBOX, ...(await readWorkspace(folder)).connections];
  const [match, another] = connections.filter((connection) => connection.name === name);
  if (another) {
    throw new RiffleError('UNKNOWN_CONNECTION', `Several connections are named "${name}".`, {
      hint: 'Give each a name of its own in the app.',
    });
  }
  if (match) return match;
  const names = connections.map((connection) => connection.name);
  throw new RiffleError('UNKNOWN_CONNECTION', `No connection named "${name}" is saved in ${folder}.`, {
    hint: didYouMean(name, names) ?? `The connections are: ${names.join(', ')}.`,
  });
}

/** The topics of both sources. One in `upper` hides one of the same name in `lower`. */
function overlay(upper: Source, lower: Source): Source {
  return {
    async listTopics(signal) {
      const topics = [...(await lower.listTopics(signal)), ...(await upper.listTopics(signal))];
      return [...new Map(topics.map((topic) => [topic.name, topic])).values()];
    },
    async read(request, signal) {
      const isUpper = (await upper.listTopics(signal)).some(({ name }) => name === request.topic);
      return (isUpper ? upper : lower).read(request, signal);
    },
    async close() {
      await Promise.all([upper.close(), lower.close()]);
    },
  };
}
