import { randomUUID } from 'node:crypto';
import { expect, it, onTestFinished } from 'vitest';
import { Cluster } from '../kafka/client/cluster.ts';
import { METADATA, startProxy } from '../kafka/testing/proxy.ts';
import { BROKER } from '../kafka/testing/reading.ts';
import { WriteGate } from '../runs/write-gate.ts';
import { SecretStore } from '../secrets/secret-store.ts';
import { keyringDouble } from '../secrets/testing/keyring.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { WorkspaceStore } from '../workspace/workspace-store.ts';
import { adminHandlers } from './admin-handlers.ts';
import { Connections } from './connections.ts';

it('deletes nothing in the cluster that a port-forward has come to lead to, until writes are allowed again', async () => {
  const proxy = await startProxy();
  const writes = new WriteGate({ onSwitch() {} });
  const connections = new Connections(
    await WorkspaceStore.open(tempFolder()),
    await SecretStore.open(tempFolder(), keyringDouble()),
    undefined,
    (id) => writes.clusterChanged(id),
  );
  onTestFinished(() => connections.close());
  await connections.save({ connection: { kind: 'kafka', id: 'k', name: 'K', bootstrap: proxy.address }, secrets: {} });
  const call = adminHandlers({ connections, writes, notify() {} });
  const place = { connectionId: 'k', topic: `repointed-${randomUUID()}` };
  const isListed = async () => (await connections.topics('k')).some(({ name }) => name === place.topic);
  writes.set('k', true);
  await call['topic.create']({ ...place, configs: [] });

  const { clusterId } = await new Cluster({ kind: 'kafka', bootstrap: BROKER }).metadata([], AbortSignal.timeout(5000));
  proxy.onReply = (apiKey, frame) => {
    if (apiKey === METADATA) frame.write('another', frame.indexOf(String(clusterId)));
  };
  proxy.dropAll();
  await expect(call['topic.delete'](place)).rejects.toThrow('now leads to another cluster');
  await expect(call['topic.delete'](place)).rejects.toThrow('Writes are off');
  expect(await isListed()).toBe(true);

  writes.set('k', true);
  await call['topic.delete'](place);
  expect(await isListed()).toBe(false);
});
