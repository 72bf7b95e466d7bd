import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { checkKafka } from '../kafka/check.ts';
import { SecretStore } from '../secrets/secret-store.ts';
import { keyringDouble } from '../secrets/testing/keyring.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { WorkspaceStore } from '../workspace/workspace-store.ts';
import { Connections } from './connections.ts';

vi.mock('../kafka/check.ts');

const SCRAM = {
  kind: 'kafka',
  id: 'k',
  name: 'Prod',
  bootstrap: 'broker:9093',
  tls: { certificateFile: resolve('client.p12') },
  sasl: { mechanism: 'SCRAM-SHA-512', username: 'alice' },
  proxy: { address: 'proxy:1080', username: 'bob' },
  registry: { url: 'https://registry', auth: { kind: 'basic', username: 'carol' } },
};
const OAUTH = { ...SCRAM, sasl: { mechanism: 'OAUTHBEARER', tokenUrl: 'https://login/token', clientId: 'app' } };
const SECRETS = { sasl: 'hush-sasl', key: 'hush-key', proxy: 'hush-proxy', registry: 'hush-registry' };
const { signal } = new AbortController();

async function saved(connection, secrets = SECRETS, keyring = keyringDouble()) {
  const folder = tempFolder();
  const start = async () => new Connections(await WorkspaceStore.open(folder), await SecretStore.open(folder, keyring));
  const connections = await start();
  const result = await connections.save({ connection, secrets });
  const disk = () =>
    readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .join();
  return { connections, result, folder, start, disk };
}

it('gives the secrets to a reader, through a rename and a restart, and only their names to the window', async () => {
  const { connections, start, disk } = await saved(SCRAM);
  await connections.save({ connection: { ...SCRAM, name: 'Live' }, secrets: {} });
  const restarted = await start();
  expect(restarted.settings('k').secrets).toEqual(SECRETS);
  expect(restarted.settings('k')).toBe(restarted.settings('k'));
  expect(restarted.secretsStatus('k')).toEqual({ saved: Object.keys(SECRETS), lost: [] });
  expect(disk()).not.toContain('hush');

  await restarted.test({ connection: SCRAM, secrets: { sasl: 'typed' } }, signal);
  expect(vi.mocked(checkKafka).mock.lastCall[0].secrets).toEqual({ ...SECRETS, sasl: 'typed' });
  await restarted.remove('k');
  expect(disk()).not.toContain('sealed');
});

describe.each([
  ['the bootstrap', SCRAM, { bootstrap: 'other:9093' }, 'the SASL password'],
  ['the address map', SCRAM, { addressMap: [{ advertised: 'broker:9093', local: 'other:1' }] }, 'the SASL password'],
  ['TLS', SCRAM, { tls: undefined }, 'the SASL password'],
  ['the authority', SCRAM, { tls: { ...SCRAM.tls, caFile: resolve('other.pem') } }, 'the SASL password'],
  ['SCRAM to PLAIN', SCRAM, { sasl: { ...SCRAM.sasl, mechanism: 'PLAIN' } }, 'the SASL password'],
  ['SCRAM to OAuth', SCRAM, { sasl: OAUTH.sasl }, 'the OAuth client secret'],
  ['the token URL', OAUTH, { sasl: { ...OAUTH.sasl, tokenUrl: 'https://other/token' } }, 'the OAuth client secret'],
  ['the brokers that get a token', OAUTH, { bootstrap: 'other:9093' }, 'the OAuth client secret'],
  ['the registry', SCRAM, { registry: { ...SCRAM.registry, url: 'http://registry' } }, 'the registry password'],
  [
    'the proxy',
    SCRAM,
    { proxy: { address: 'other:1080', username: 'bob' } },
    'the SASL password, the proxy password and the registry password',
  ],
])('after a change of %s', (_, connection, change, asked) => {
  it('asks again: in a test, in an edited workspace, and once saved', async () => {
    const needed = expect.objectContaining({ code: 'SECRET_NEEDED', message: `"Prod" needs ${asked}.` });
    const changed = { ...connection, ...change };
    const { connections, folder, start } = await saved(connection);
    await expect(connections.test({ connection: changed, secrets: {} }, signal)).rejects.toEqual(needed);

    writeFileSync(join(folder, 'workspace.json'), JSON.stringify({ version: 1, tabs: [], connections: [changed] }));
    const edited = await start();
    expect(() => edited.settings('k')).toThrow(needed);

    await connections.save({ connection: changed, secrets: {} });
    expect(() => connections.settings('k')).toThrow(needed);
  });
});

it('asks for a passphrase too after a restart without a keyring, until it is entered or forgotten', async () => {
  const connection = { ...SCRAM, sasl: undefined, proxy: undefined, registry: undefined };
  const restarted = await (await saved(connection, SECRETS, keyringDouble('basic_text'))).start();
  expect(() => restarted.settings('k')).toThrow('"Prod" needs the key passphrase.');
  await restarted.save({ connection, secrets: { key: '' } });
  expect(restarted.settings('k').secrets).toEqual({});
});

it('moves a password out of a URL', async () => {
  const { connections, result, disk } = await saved(
    {
      ...OAUTH,
      sasl: { ...OAUTH.sasl, tokenUrl: 'https://id:hush%401@login/token' },
      proxy: { address: 'dave:hush2@proxy:1080' },
      registry: { url: 'https://erin:hush/+@3@registry' },
    },
    {},
  );
  expect(result).toMatchObject({
    sasl: { tokenUrl: 'https://login/token', clientId: 'id' },
    proxy: { address: 'proxy:1080', username: 'dave' },
    registry: { url: 'https://registry', auth: { kind: 'basic', username: 'erin' } },
  });
  expect(connections.settings('k').secrets).toEqual({ sasl: 'hush@1', proxy: 'hush2', registry: 'hush/+@3' });
  expect(disk()).not.toContain('hush');
});

it('refuses a certificate whose path depends on where the app was started', async () => {
  await expect(saved({ ...SCRAM, tls: { caFile: 'ca.pem' } })).rejects.toThrow('"ca.pem" is not a full path.');
});

describe('a ksqlDB server', () => {
  const SERVER = {
    kind: 'ksqldb',
    id: 'k',
    name: 'Prod',
    url: 'https://server',
    auth: { kind: 'basic', username: 'al' },
  };

  it('has its password moved out of its URL, and is no source of topics', async () => {
    const { result, start, disk } = await saved({ ...SERVER, auth: undefined, url: 'https://al:hush@server' }, {});
    expect(result).toEqual(SERVER);
    expect(disk()).not.toContain('hush');
    const restarted = await start();
    expect(restarted.access('k')).toEqual({ ...SERVER, secrets: { server: 'hush' } });
    expect(() => restarted.settings('k')).toThrow('"Prod" is a ksqlDB server, not a Kafka cluster.');
  });

  it.each([{ url: 'http://server' }, { auth: { kind: 'bearer' } }, { tls: { caFile: resolve('other.pem') } }])(
    'asks again after the change %j',
    async (change) => {
      const { connections } = await saved(SERVER, { server: 'hush' });
      await connections.save({ connection: { ...SERVER, ...change }, secrets: {} });
      expect(() => connections.access('k')).toThrow(expect.objectContaining({ code: 'SECRET_NEEDED' }));
    },
  );

  it('is refused without a web address', async () => {
    await expect(saved({ ...SERVER, url: 'localhost:8088' })).rejects.toThrow("The server's URL is not a web address.");
  });
});
