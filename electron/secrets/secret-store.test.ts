import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { SecretStore } from './secret-store.ts';
import { keyringDouble } from './testing/keyring.ts';

const SLOT = { name: 'password', audience: 'broker:9092' };
const PASSWORD = ' pä\\ss"🔑 ';

async function storeWithPassword(keyring = keyringDouble()) {
  const folder = tempFolder();
  const store = await SecretStore.open(folder, keyring);
  await store.set('k', [SLOT], { password: PASSWORD });
  return { store, path: join(folder, 'secrets.json'), restart: (next = keyring) => SecretStore.open(folder, next) };
}

it('keeps a secret over a restart, in a private file that shows neither it nor its address', async () => {
  const { path, restart } = await storeWithPassword();
  expect((await restart()).get('k', SLOT)).toBe(PASSWORD);
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({
    version: 1,
    secrets: [{ owner: 'k', name: 'password', sealed: expect.stringMatching(/^[\w+/=]+$/) }],
  });
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600);
});

it.each([
  ['basic_text', keyringDouble('basic_text')],
  ['no encryption', { ...keyringDouble(), isEncryptionAvailable: () => false }],
])('with %s, keeps a secret in memory, and afterwards knows that it is lost', async (_, keyring) => {
  const { store, path, restart } = await storeWithPassword(keyring);
  expect(store.whyMemoryOnly()).toContain('no keyring');
  expect(store.get('k', SLOT)).toBe(PASSWORD);
  expect(JSON.parse(readFileSync(path, 'utf8')).secrets).toEqual([{ owner: 'k', name: 'password' }]);
  const restarted = await restart();
  expect([restarted.get('k', SLOT), restarted.isLost('k', 'password')]).toEqual([undefined, true]);
});

it('gives a secret to no other audience or owner, even when the file is edited', async () => {
  const { store, path, restart } = await storeWithPassword();
  expect(store.get('k', { ...SLOT, audience: 'other:9092' })).toBeUndefined();
  writeFileSync(path, readFileSync(path, 'utf8').replace('"k"', '"other"'));
  expect((await restart()).get('other', SLOT)).toBeUndefined();
});

it.each([
  ['is removed', (store) => store.remove('k')],
  ['is saved for another audience', (store) => store.set('k', [{ ...SLOT, audience: 'other:9092' }], {})],
  ['is saved without it', (store) => store.set('k', [SLOT], { password: '' })],
])('forgets a secret when its owner %s', async (_, change) => {
  const { store, path } = await storeWithPassword();
  await change(store);
  expect(store.get('k', SLOT)).toBeUndefined();
  expect(JSON.parse(readFileSync(path, 'utf8')).secrets).toEqual([]);
});

it('loses nothing to saves made at once, or while the keyring cannot decrypt', async () => {
  const { restart } = await storeWithPassword();
  const locked = await restart(keyringDouble());
  expect(locked.isLost('k', 'password')).toBe(true);
  await Promise.all(
    ['k', 'a', 'b'].map((owner) => locked.set(owner, [SLOT], owner === 'k' ? {} : { password: owner })),
  );
  expect([locked.get('a', SLOT), locked.get('b', SLOT)]).toEqual(['a', 'b']);
  expect((await restart()).get('k', SLOT)).toBe(PASSWORD);
});

it.each([
  ['{"version":2}', 'newer Riffle'],
  ['{"version":1,"secr', 'damaged'],
])('leaves the file %s as it is, and works in memory', async (text, reason) => {
  const { path, restart } = await storeWithPassword();
  writeFileSync(path, text);
  const store = await restart();
  await store.set('k', [SLOT], { password: 'new' });
  expect([store.get('k', SLOT), readFileSync(path, 'utf8')]).toEqual(['new', text]);
  expect(store.whyMemoryOnly()).toContain(reason);
});

it('touches neither keyring nor disk for an owner without secrets, and makes no change that it cannot save', async () => {
  const folder = tempFolder();
  await (await SecretStore.open(folder, {})).set('k', [], {});
  expect(existsSync(join(folder, 'secrets.json'))).toBe(false);

  const store = await SecretStore.open(folder, keyringDouble());
  mkdirSync(join(folder, 'secrets.json'));
  await expect(store.set('k', [SLOT], { password: 'new' })).rejects.toMatchObject({ code: 'FILE' });
  expect(store.get('k', SLOT)).toBeUndefined();
});
