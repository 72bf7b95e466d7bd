import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { FILES } from '../../shared/connections.ts';
import { SecretStore } from '../secrets/secret-store.ts';
import { keyringDouble } from '../secrets/testing/keyring.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { FileList } from '../workspace/file-list.ts';
import { readNamedWorkspace } from '../workspace/workspace-file.ts';
import { WorkspaceStore } from '../workspace/workspace-store.ts';
import { Workspaces } from '../workspace/workspaces.ts';
import { Connections } from './connections.ts';

const PROD = { kind: 'ksqldb', id: 'p', name: 'Prod', url: 'https://prod.example', auth: { kind: 'bearer' } };
const range = { from: { kind: 'start' }, to: { kind: 'present' } };
const typed = (text) => ({ tabs: [{ kind: 'query', id: 't', title: 'Q', connectionId: 'p', text, range }] });
const read = (path) => readFileSync(path, 'utf8');
const edit = (path, from, to) => writeFileSync(path, read(path).replace(from, to));

/** A user who has a token in the default workspace, and has saved that as `mine`. Each `start` is a new process. */
async function user() {
  const [folder, profile, keyring] = [tempFolder(), tempFolder(), keyringDouble()];
  async function start(wanted) {
    const [store, secrets] = [await WorkspaceStore.open(profile, wanted), await SecretStore.open(profile, keyring)];
    const workspaces = new Workspaces(profile, store, secrets, async () => {});
    return { store, workspaces, connections: new Connections(store, secrets), files: new FileList(store) };
  }
  const app = await start();
  const [mine, other] = [join(folder, 'mine.riffle'), join(folder, 'other.riffle')];
  await app.connections.save({ connection: PROD, secrets: { server: 'hush' } });
  await app.store.saveTabs(typed('first'));
  await app.workspaces.saveAs(mine);
  return { ...app, start, folder, profile, mine, other };
}

it('takes secrets along with Save As, leaves them with the default too, and reopens the last workspace', async () => {
  const { start, mine } = await user();
  const { store, connections, workspaces } = await start();
  expect(store.status).toMatchObject({ name: 'mine', recent: [{ path: mine }, { path: undefined }] });
  expect(connections.access('p').secrets).toEqual({ server: 'hush' });
  expect(read(mine)).not.toContain('hush');
  await workspaces.open(undefined);
  expect(connections.access('p').secrets).toEqual({ server: 'hush' });
});

it('gives no secret to a copy, nor by saving that copy over the original', async () => {
  const { connections, workspaces, mine, other } = await user();
  copyFileSync(mine, other);
  await workspaces.open(other);
  expect(() => connections.access('p')).toThrow('needs the token');
  await workspaces.saveAs(mine);
  await workspaces.reload();
  expect(() => connections.access('p')).toThrow('needs the token');
});

it('gives no secret to an address that a pull brought, and tells of the change', async () => {
  const { store, connections, workspaces, mine } = await user();
  edit(mine, 'prod.example', 'elsewhere.example');
  await workspaces.reload();
  expect(store.problem.message).toContain('The settings of "Prod" have changed');
  expect(() => connections.access('p')).toThrow('needs the token');
});

it("uses none of this computer's files or credentials until they are allowed, for those very settings", async () => {
  const { start, folder, other } = await user();
  const keyed = { ...PROD, auth: undefined, tls: { certificateFile: join(folder, 'me.p12') } };
  const sasl = { mechanism: 'AWS_MSK_IAM', region: 'eu-west-1' };
  const aws = { kind: 'kafka', id: 'a', name: 'AWS', bootstrap: 'msk.example:9098', sasl };
  const content = { version: 1, tabs: [], connections: [keyed, aws], files: [{ name: 'n', path: 'gone.csv' }] };
  writeFileSync(other, JSON.stringify(content));
  const { store, connections, workspaces, files } = await start(other);
  await connections.save({ connection: { ...keyed, colour: 'red' }, secrets: {} });
  await workspaces.saveAs(join(folder, 'copy.riffle'));
  for (const id of ['p', 'a', FILES.id]) expect(() => connections.access(id)).toThrow('not been allowed');
  await expect(connections.test({ connection: keyed, secrets: {} })).rejects.toThrow('not been allowed');
  expect(() => files.check(files.all[0])).toThrow('not been allowed');
  expect(await files.list()).toMatchObject([{ missing: false }]);

  await store.allow(store.status.withheld.map(({ key }) => key));
  expect(await files.list()).toMatchObject([{ missing: true }]);
  expect((await start()).store.status.withheld).toEqual([]);
  edit(store.place.path, 'prod.example', 'elsewhere.example');
  expect((await start()).store.status.withheld).toMatchObject([{ user: 'Prod, at https://elsewhere.example' }]);
});

it.each([
  ['changed', (text) => text.replace('first', 'pulled')],
  ['damaged', (text) => `<<<<<<< HEAD\n${text}`],
  ['made newer', (text) => text.replace('"version": 1', '"version": 2')],
])('never writes over a file that was %s meanwhile, and has the changes after a crash', async (_, change) => {
  const { store, start, mine, other } = await user();
  const theirs = change(read(mine));
  writeFileSync(mine, theirs);
  await store.saveTabs(typed('mine'));
  const again = await start();
  expect([again.store.workspace.tabs[0].text, again.store.status.changedOnDisk]).toEqual(['mine', true]);
  await expect(again.workspaces.saveAs(mine)).rejects.toMatchObject({ hint: 'Choose another name.' });
  await again.workspaces.saveAs(other);
  expect([read(mine), (await readNamedWorkspace(other)).tabs[0].text]).toEqual([theirs, 'mine']);
});

it('keeps a copy of the changes on Reload', async () => {
  const { store, workspaces, mine } = await user();
  edit(mine, 'first', 'pulled');
  await store.saveTabs(typed('mine'));
  await workspaces.reload();
  const copy = await readNamedWorkspace(/kept in (.*)\.$/.exec(store.problem.message)[1]);
  expect([store.workspace.tabs[0].text, copy.tabs[0].text, store.status.changedOnDisk]).toEqual([
    'pulled',
    'mine',
    false,
  ]);
});

it('does not bring back a file that has gone, and saves again once it returns', async () => {
  const { store, start, mine } = await user();
  const text = read(mine);
  rmSync(mine);
  await store.saveTabs(typed('mine'));
  expect(existsSync(mine)).toBe(false);
  writeFileSync(mine, text);
  await (await start()).store.flush();
  expect(read(mine)).toBe(text.replace('first', 'mine'));
});

it('tells of a save that fails, and keeps the changes', async () => {
  const { store, start, mine } = await user();
  rmSync(mine);
  mkdirSync(mine);
  await expect(store.saveTabs(typed('mine'))).rejects.toThrow(`Could not save your tabs and connections to ${mine}`);
  expect((await start()).store.workspace.tabs[0].text).toBe('mine');
});

it.each([
  ['{"version":2}', 'newer Riffle'],
  ['{\n=======\n}', 'line 2'],
])('leaves %j alone, and stays in the workspace that is open', async (content, cause) => {
  const { store, workspaces, start, mine, other } = await user();
  writeFileSync(other, content);
  await expect(workspaces.open(other)).rejects.toThrow(cause);
  const { place, problem } = (await start(other)).store;
  expect([store.place.path, place.path, read(other)]).toEqual([mine, mine, content]);
  expect(problem.message).toContain(cause);
});

it('remembers the tab in front without changing the file', async () => {
  const { store, start, mine } = await user();
  const text = read(mine);
  await store.saveTabs({ ...typed('first'), activeTabId: 't' });
  expect([read(mine), (await start()).store.workspace.activeTabId]).toEqual([text, 't']);
});

it.each([
  ['replaced by an older version', (path, older) => writeFileSync(path, older)],
  ['deleted', (path) => rmSync(path)],
])('keeps saved work aside when its file is %s', async (_, change) => {
  for (const notice of ['checkDisk', 'flush']) {
    const { store, start, mine } = await user();
    const older = read(mine);
    await store.saveTabs(typed('an hour of work'));
    change(mine, older);
    await store[notice]();
    const again = (await start()).store;
    await again.flush();
    expect([(await start()).store.workspace.tabs[0].text, again.status.changedOnDisk]).toEqual([
      'an hour of work',
      true,
    ]);
  }
});

it('keeps nothing aside of a workspace that was only read', async () => {
  const { start, mine } = await user();
  const { store, workspaces } = await start();
  edit(mine, 'first', 'pulled');
  await store.checkDisk();
  await workspaces.reload();
  expect([store.workspace.tabs[0].text, store.problem]).toEqual(['pulled', undefined]);
});

it('writes the default workspace again if it is deleted', async () => {
  const { store, workspaces, start, profile } = await user();
  await workspaces.open(undefined);
  rmSync(join(profile, 'workspace.json'));
  await store.flush();
  expect((await start()).store.workspace.tabs[0].text).toBe('first');
});

it.each(['mine', 'theirs'])('saves "%s" once a conflict that outlasted a restart is undone', async (text) => {
  const { store, start, profile, mine } = await user();
  const base = read(mine);
  edit(mine, 'first', 'theirs');
  await store.saveTabs(typed('mine'));
  const again = (await start()).store;
  await again.saveTabs(typed(text));
  writeFileSync(mine, base);
  await again.checkDisk();
  expect([read(mine), readdirSync(join(profile, 'unsaved'))]).toEqual([base.replace('first', text), []]);
});

it('saves a relative path for a file beside the workspace, when a link leads to their folder', async () => {
  const { store, folder, mine } = await user();
  const outside = tempFolder();
  symlinkSync(folder, join(outside, 'link'), 'junction');
  const paths = [join(outside, 'link', 'a.csv'), join(outside, 'link', 'data', 'b.csv'), join(outside, 'c.csv')];
  await store.changeFiles(() => paths.map((path, index) => ({ name: `f${index}`, path })));
  expect(JSON.parse(read(mine)).files.map(({ path }) => path)).toEqual(['a.csv', 'data/b.csv', paths[2]]);
});

it('gives a connection another key when it is pointed elsewhere, but not when it is renamed', async () => {
  const { store } = await user();
  const key = store.status.settingsKeys.p;
  await store.saveConnection({ ...PROD, name: 'Live' });
  expect(store.status.settingsKeys.p).toBe(key);
  await store.saveConnection({ ...PROD, url: 'https://elsewhere.example' });
  expect(store.status.settingsKeys.p).not.toBe(key);
});
