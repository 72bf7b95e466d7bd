import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { ConnectionForm, connectionCalls } from '../../shared/calls/connections.ts';
import type { Connection, SavedConnection } from '../../shared/connections.ts';
import type { SecretName } from '../../shared/kafka-secrets.ts';
import type { Secrets } from '../../shared/kafka-settings.ts';
import { withFullPaths } from './certificate-paths.ts';
import type { Handlers } from './dispatcher.ts';
import type { EditorKnowledge } from './editor-knowledge.ts';
import { FileChooser } from './file-chooser.ts';
import type { Services } from './services.ts';

function sameButForColour(earlier: Connection | undefined, saved: SavedConnection): boolean {
  // As it is stored, where a member that is undefined is no member.
  const settings = (connection?: Connection): unknown =>
    JSON.parse(JSON.stringify({ ...connection, colour: undefined }));
  return isDeepStrictEqual(settings(earlier), settings(saved));
}

export function connectionHandlers(
  services: Services,
  knowledge: EditorKnowledge,
): Pick<Handlers, keyof typeof connectionCalls> {
  const { window, connections, writes, snapshots } = services;
  /** The secrets of the config that was imported into the open form, which the window never gets. */
  let imported: { connectionId: string; secrets: Secrets } | undefined;
  let testing: AbortController | undefined;
  const files = new FileChooser(window);
  const chooseFile = (title: string): Promise<string | undefined> => files.open(title, 'showHiddenFiles');

  function withImported({ connection, secrets }: ConnectionForm): ConnectionForm {
    return { connection, secrets: { ...(imported?.connectionId === connection.id && imported.secrets), ...secrets } };
  }

  function closeForm(): void {
    imported = undefined;
    testing?.abort();
  }
  window.webContents.on('did-navigate', closeForm);

  return {
    'connection.save': async (form) => {
      // The address may now lead to another cluster.
      writes.set(form.connection.id, false);
      const whole = withImported(form);
      const earlier = connections.all.find(({ id }) => id === form.connection.id);
      const saved = await connections.save(whole);
      if (Object.keys(whole.secrets).length > 0 || !sameButForColour(earlier, saved)) await snapshots.dropOf(saved.id);
      return saved;
    },
    'connection.remove': async ({ connectionId }) => {
      writes.set(connectionId, false);
      await connections.remove(connectionId);
      await snapshots.dropOf(connectionId);
    },
    'connection.allowWrites': async ({ connectionId, allowed }) => writes.set(connectionId, allowed),
    'connection.test': (form) => {
      testing?.abort();
      testing = new AbortController();
      const { signal } = testing;
      return connections.test(withImported(form), signal).catch((error: unknown) => {
        if (!signal.aborted) throw error;
        return undefined;
      });
    },
    'connection.cancelTest': async () => testing?.abort(),
    'connection.secrets': async ({ connectionId }) => connections.secretsStatus(connectionId),
    'connection.importConfig': async ({ connectionId, text }) => {
      const { parseClientConfig, readConfigFile } = await import('../client-config/client-config.ts');
      const path = text === undefined ? await chooseFile('Open a client config') : undefined;
      const config = path === undefined ? text : await readConfigFile(path);
      if (config === undefined) return undefined;
      const { settings, secrets, ...notes } = parseClientConfig(config);
      imported = { connectionId, secrets };
      return {
        ...notes,
        settings: path === undefined ? settings : withFullPaths(settings, dirname(path)),
        secrets: Object.keys(secrets) as SecretName[],
      };
    },
    'connection.closeForm': async () => closeForm(),
    'connection.chooseFile': ({ title }) => chooseFile(title),
    'connection.topics': async ({ connectionId }) => {
      // Taken first, so that an old address's topics are not filed under settings that were saved meanwhile.
      const known = knowledge.ofTopics(connectionId);
      const topics = await connections.topics(connectionId);
      known.keepTopics(topics);
      return topics;
    },
  };
}
