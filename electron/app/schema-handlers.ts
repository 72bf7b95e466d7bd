import { dirname } from 'node:path';
import { dialog } from 'electron';
import type { schemaCalls } from '../../shared/calls/schemas.ts';
import { RiffleError } from '../../shared/errors.ts';
import { openRegistry } from '../registry/client.ts';
import type { Registry } from '../registry/registry.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

const FILTERS = [
  { name: 'Avro, Protobuf or JSON Schema', extensions: ['avsc', 'proto', 'json'] },
  { name: 'All files', extensions: ['*'] },
];

export function schemaHandlers({ window, connections }: Services): Pick<Handlers, keyof typeof schemaCalls> {
  let folder: string | undefined;

  /** A client for each call, so that the viewer never shows what a cache remembers. */
  function find(connectionId: string): Registry | undefined {
    const settings = connections.settings(connectionId);
    return settings.kind === 'kafka' ? openRegistry(settings) : undefined;
  }

  function registryOf(connectionId: string): Registry {
    const registry = find(connectionId);
    if (registry) return registry;
    throw new RiffleError('INVALID_SETTINGS', 'This connection has no Schema Registry.', {
      hint: 'Edit the connection to add one.',
    });
  }

  // Each request has a time limit of its own.
  const unstopped = (): AbortSignal => new AbortController().signal;

  return {
    'schema.subjects': async ({ connectionId }) => find(connectionId)?.subjects(unstopped()),
    'schema.versions': ({ connectionId, subject }) => registryOf(connectionId).versions(subject, unstopped()),
    'schema.version': ({ connectionId, subject, version }) =>
      registryOf(connectionId).entry(subject, version, unstopped()),
    'schema.openFile': async () => {
      const options = { title: 'Choose a schema', defaultPath: folder, filters: FILTERS };
      const [path] = (await dialog.showOpenDialog(window, { ...options, properties: ['openFile'] })).filePaths;
      if (path === undefined) return undefined;
      folder = dirname(path);
      const { readSchemaFile } = await import('../decoding/files/schema-file.ts');
      return readSchemaFile(path);
    },
  };
}
