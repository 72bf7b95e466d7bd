import type { schemaCalls } from '../../shared/calls/schemas.ts';
import { RiffleError } from '../../shared/errors.ts';
import { openRegistry } from '../registry/client.ts';
import type { Registry } from '../registry/registry.ts';
import type { Handlers } from './dispatcher.ts';
import { ALL_FILES, FileChooser } from './file-chooser.ts';
import type { Services } from './services.ts';

const FILTERS = [{ name: 'Avro, Protobuf or JSON Schema', extensions: ['avsc', 'proto', 'json'] }, ALL_FILES];

export function schemaHandlers({ window, connections }: Services): Pick<Handlers, keyof typeof schemaCalls> {
  const files = new FileChooser(window, FILTERS);

  /** A client for each call, so that the viewer never shows what a cache remembers. */
  function find(connectionId: string): Registry | undefined {
    const settings = connections.cluster(connectionId);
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
      const path = await files.open('Choose a schema');
      if (path === undefined) return undefined;
      const { readSchemaFile } = await import('../decoding/files/schema-file.ts');
      return readSchemaFile(path);
    },
  };
}
