import { expect, it, onTestFinished } from 'vitest';
import { startKsqlDbDouble } from '../../e2e/doubles/ksqldb.ts';
import { WriteGate } from '../runs/write-gate.ts';
import { SecretStore } from '../secrets/secret-store.ts';
import { keyringDouble } from '../secrets/testing/keyring.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { WorkspaceStore } from '../workspace/workspace-store.ts';
import { Connections } from './connections.ts';
import { promoteHandlers } from './promote-handlers.ts';
import { serverWriterFor } from './server-writer.ts';

const CREATE = "CREATE STREAM s (n INT) WITH (KAFKA_TOPIC='s', FORMAT='JSON', PARTITIONS=1);";
const { signal } = new AbortController();

async function server(options) {
  const double = await startKsqlDbDouble(options);
  onTestFinished(double.stop);
  return double;
}

async function app() {
  const folder = tempFolder();
  const connections = new Connections(
    await WorkspaceStore.open(folder),
    await SecretStore.open(folder, keyringDouble()),
  );
  const leadTo = (url) => connections.save({ connection: { kind: 'ksqldb', id: 'c', name: 'C', url }, secrets: {} });
  return { connections, writes: new WriteGate({ onSwitch() {} }), notify() {}, leadTo };
}

it('does not let writes that were allowed for a new address reach the old one', async () => {
  const [production, staging, services] = await Promise.all([server(), server(), app()]);
  await services.leadTo(production.url);
  const earlier = serverWriterFor(services, 'c')(signal);
  await services.leadTo(staging.url);
  services.writes.set('c', true);

  await expect(earlier.execute(CREATE, {})).rejects.toMatchObject({ code: 'FORBIDDEN' });
  await serverWriterFor(services, 'c')(signal).execute(CREATE, {});
  expect([production.requests.length, staging.requests.length]).toEqual([0, 1]);
});

it('tries a wrong password once when promoting', async () => {
  const [double, services] = await Promise.all([server({ auth: { username: 'ann', password: 'right' } }), app()]);
  await services.leadTo(double.url.replace('//', '//ann:wrong@'));
  const call = promoteHandlers({ ...services, runs: { once: (_, ask) => ask() } }, () => ({}));

  await expect(call['promote.script']({ serverId: 'c' })).rejects.toMatchObject({ code: 'AUTHENTICATION' });
  expect(double.requests.map(({ path }) => path)).toEqual(['/info']);
});

const KURRENT = { kind: 'kurrent', id: 'e', name: 'Events', hosts: 'ann:secret@localhost:2113', tls: {} };

it.each([{ hosts: 'localhost:2114' }, { discover: true }, { tls: undefined }])(
  "keeps KurrentDB's password out of its hosts, and from settings with %j",
  async (change) => {
    const { connections } = await app();
    const saved = await connections.save({ connection: KURRENT, secrets: {} });
    expect(saved).toMatchObject({ hosts: 'localhost:2113', auth: { username: 'ann' } });
    expect(connections.eventAccess('e').secrets).toEqual({ server: 'secret' });

    await connections.save({ connection: { ...saved, ...change }, secrets: {} });
    await expect(connections.events('e')).rejects.toMatchObject({ code: 'SECRET_NEEDED' });
  },
);

it('says when a connection is of the wrong kind', async () => {
  const { connections, leadTo } = await app();
  await connections.save({ connection: KURRENT, secrets: {} });
  await leadTo('http://localhost:8088');
  expect(() => connections.cluster('e')).toThrow('"Events" is a KurrentDB server, not a Kafka cluster.');
  expect(() => connections.eventAccess('c')).toThrow('"C" is not an event store.');
});
