import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { WELCOME_QUERY } from '../../shared/sandbox.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { readWorkspace, workspacePath } from './workspace-file.ts';
import { WorkspaceStore } from './workspace-store.ts';

const VERSION_1 = readFileSync(new URL('./testing/version-1.json', import.meta.url), 'utf8');
const { version: _, ...SAMPLE } = JSON.parse(VERSION_1);
const [LOCAL] = SAMPLE.connections;
const tabsWith = (text) => ({ tabs: [{ ...SAMPLE.tabs[0], text }], activeTabId: 'tab-1' });

function folderWith(content) {
  const folder = tempFolder();
  writeFileSync(workspacePath(folder), content);
  return folder;
}

it('starts with a live query on the Sandbox', async () => {
  const store = await WorkspaceStore.open(join(tempFolder(), 'new'));
  const range = { from: { kind: 'last', millis: 3_600_000 }, to: { kind: 'live' } };
  expect(store.problem).toBeUndefined();
  expect(store.workspace.tabs).toMatchObject([
    { id: store.workspace.activeTabId, title: 'Failed payments', connectionId: 'sandbox', text: WELCOME_QUERY, range },
    { kind: 'welcome', title: 'Get started' },
  ]);
});

it.each([
  ['as it was stored', VERSION_1],
  ['with a BOM and CRLF', `\ufeff${VERSION_1.replaceAll('\n', '\r\n')}`],
])('opens version 1 %s, and does not write until it changes', async (_, content) => {
  const folder = folderWith(content);
  const store = await WorkspaceStore.open(folder);
  await store.flush();
  expect([store.workspace, store.problem]).toEqual([SAMPLE, undefined]);
  expect(readFileSync(workspacePath(folder), 'utf8')).toBe(content);
});

it('saves overlapping changes in order', async () => {
  const folder = join(tempFolder(), 'new');
  const store = await WorkspaceStore.open(folder);
  const changes = [
    store.saveConnection(LOCAL),
    store.saveTabs(tabsWith('one')),
    store.saveConnection({ ...LOCAL, id: 'second' }),
    store.saveConnection({ ...LOCAL, id: 'third' }),
    store.saveConnection({ ...LOCAL, name: 'Renamed' }),
    store.removeConnection('second'),
    store.saveTabs(tabsWith('two')),
  ];
  await store.flush();
  const connections = [
    { ...LOCAL, name: 'Renamed' },
    { ...LOCAL, id: 'third' },
  ];
  expect(await readWorkspace(folder)).toEqual({ ...tabsWith('two'), connections });
  expect(readdirSync(folder)).toEqual(['workspace.json']);
  await Promise.all(changes);
});

it.each([
  ['nothing', '', 'not valid JSON'],
  ['half a file', VERSION_1.slice(0, 200), 'not valid JSON'],
  ['another encoding', Buffer.from(VERSION_1, 'latin1'), 'line 7: not UTF-8'],
  ['no object', 'null', 'top level'],
  ['a wrong shape', VERSION_1.replace('"count": 100', '"count": "all"'), 'tabs[0].range.from.count'],
])('sets aside a file that holds %s, each time under a new name', async (_, content, cause) => {
  const folder = folderWith(content);
  await expect(readWorkspace(folder)).rejects.toThrow(cause);
  await WorkspaceStore.open(folder);
  writeFileSync(workspacePath(folder), content);
  const store = await WorkspaceStore.open(folder);
  await store.saveTabs(tabsWith('fresh'));

  const aside = readdirSync(folder).filter((name) => name.includes('damaged'));
  expect(aside.map((name) => readFileSync(join(folder, name)))).toEqual([Buffer.from(content), Buffer.from(content)]);
  expect(aside.filter((name) => store.problem.message.includes(name))).toHaveLength(1);
  expect(await readWorkspace(folder)).toMatchObject(tabsWith('fresh'));
});

it('leaves a file from a newer version alone, and works in memory', async () => {
  const folder = folderWith('{"version":2}');
  const store = await WorkspaceStore.open(folder);
  expect(store.problem.message).toMatch(/newer Riffle.*changes are not being saved/);
  await expect(store.saveTabs(tabsWith('one'))).rejects.toBe(store.problem);
  await store.saveConnection(LOCAL);
  expect(store.workspace).toEqual({ ...tabsWith('one'), connections: [LOCAL] });
  expect(readFileSync(workspacePath(folder), 'utf8')).toBe('{"version":2}');
});

it('never writes over a file that it could not read at the start', async () => {
  const folder = tempFolder();
  mkdirSync(workspacePath(folder));
  const store = await WorkspaceStore.open(folder);
  rmSync(workspacePath(folder), { recursive: true });
  writeFileSync(workspacePath(folder), VERSION_1);
  await expect(store.saveTabs(tabsWith('one'))).rejects.toThrow('Could not read');
  await store.flush();
  expect(await readWorkspace(folder)).toEqual(SAMPLE);
});

it('reports a failed save, keeps the text for the next one and leaves the connections as they were', async () => {
  const folder = join(tempFolder(), 'blocked');
  const store = await WorkspaceStore.open(folder);
  writeFileSync(folder, '');
  await expect(store.saveTabs(tabsWith('typed'))).rejects.toThrow('Could not save your tabs and connections');
  await expect(store.saveConnection(LOCAL)).rejects.toMatchObject({ code: 'FILE' });
  rmSync(folder);
  await store.flush();
  expect(await readWorkspace(folder)).toEqual({ ...tabsWith('typed'), connections: [] });
});

it('sweeps up after a save that was killed', async () => {
  const folder = folderWith(VERSION_1);
  for (const name of ['workspace.json', 'secrets.json']) writeFileSync(`${folder}/${name}.tmp-1234567890abcdef`, '{');
  await WorkspaceStore.open(folder);
  expect(readdirSync(folder)).toEqual(['workspace.json']);
});

it("forgets a connection's filters with it", async () => {
  const store = await WorkspaceStore.open(folderWith(VERSION_1));
  const decoders = { key: { kind: 'hex' }, value: { kind: 'auto' } };
  const viewIn = (connectionId) => ({ connectionId, topic: 'orders', filters: [], columns: [], decoders });
  await store.saveTabs({ tabs: [], topicViews: [viewIn(LOCAL.id), viewIn('sandbox')] });
  await store.removeConnection(LOCAL.id);
  expect(store.workspace.topicViews).toEqual([viewIn('sandbox')]);
});
