import { once } from 'node:events';
import { expect, it, vi } from 'vitest';
import { SecretStore } from '../secrets/secret-store.ts';
import { keyringDouble } from '../secrets/testing/keyring.ts';
import { openSource } from '../sources/registry.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { WorkspaceStore } from '../workspace/workspace-store.ts';
import { Connections } from './connections.ts';

vi.mock('../sources/registry.ts');

const at = (bootstrap) => ({ connection: { kind: 'kafka', id: 'k', name: 'Kafka', bootstrap }, secrets: {} });

/** Each source is a double with one topic, named after its address. The one at `silent` never answers. */
async function setUp() {
  const log = [];
  vi.mocked(openSource).mockImplementation(async ({ bootstrap }) => {
    log.push(`open ${bootstrap}`);
    return {
      listTopics: async (signal) => (bootstrap === 'silent' ? once(signal, 'abort') : [{ name: bootstrap }]),
      close: async () => log.push(`close ${bootstrap}`),
    };
  });
  return {
    log,
    connections: new Connections(
      await WorkspaceStore.open(tempFolder()),
      await SecretStore.open(tempFolder(), keyringDouble()),
    ),
  };
}

it('opens one source on first use, and closes it when the connection is removed', async () => {
  const { log, connections } = await setUp();
  await connections.save(at('one'));
  expect(log).toEqual([]);
  await Promise.all([connections.topics('k'), connections.topics('k')]);
  await connections.remove('k');
  await expect(connections.topics('k')).rejects.toMatchObject({ code: 'UNKNOWN_CONNECTION' });
  expect(log).toEqual(['open one', 'close one']);
});

it('answers from the new address when a connection is edited during a listing', async () => {
  const { log, connections } = await setUp();
  await connections.save(at('silent'));
  const topics = connections.topics('k');
  await connections.save(at('two'));
  expect(await topics).toEqual([{ name: 'two' }]);
  expect(log).toContain('close silent');
});

it.each(['user:secret@broker:9092', 'broker:port'])('saves nothing of the address %s', async (bootstrap) => {
  const store = await WorkspaceStore.open(tempFolder());
  await expect(new Connections(store).save(at(bootstrap))).rejects.toMatchObject({ code: 'INVALID_ADDRESS' });
  expect(store.workspace.connections).toEqual([]);
});
