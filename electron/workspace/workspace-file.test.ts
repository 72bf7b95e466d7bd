import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { workspaceSchema } from '../../shared/workspace.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { workspaceIn } from './arguments.ts';
import { inspectWorkspace, readNamedWorkspace, sharedText, VERSION } from './workspace-file.ts';

const sampleOf = (version) => readFileSync(new URL(`./testing/version-${version}.riffle`, import.meta.url), 'utf8');
const SAMPLE = sampleOf(VERSION).replaceAll('\r\n', '\n');
const lineWith = (text) => SAMPLE.split('\n').findIndex((line) => line.includes(text)) + 1;

function fileWith(content, folder = tempFolder()) {
  writeFileSync(join(folder, 'team.riffle'), content);
  return join(folder, 'team.riffle');
}

function* members(value) {
  for (const entry of typeof value === 'object' ? Object.entries(value ?? {}) : []) {
    yield entry;
    yield* members(entry[1]);
  }
}

it.each(Array.from({ length: VERSION }, (_, index) => index + 1))('opens the sample of version %i', async (version) => {
  const folder = tempFolder();
  const { tabs, files, connections } = await readNamedWorkspace(fileWith(sampleOf(version), folder));
  expect(tabs[0]).toMatchObject({ title: 'Commandes reçues', text: 'SELECT *\nFROM orders;' });
  expect(files.map(({ path }) => path)).toEqual([
    join(folder, 'data', 'prices.csv'),
    join(folder, '..', 'rates.csv'),
    'https://data.example/a.ndjson',
  ]);
  expect(connections[0].tls).toMatchObject({ caFile: join(folder, 'certs', 'ca.pem'), keyFile: '~/keys/client.key' });
});

it('has every field in the latest sample, so a new field takes a new version', () => {
  const inSchema = [...members([z.toJSONSchema(workspaceSchema, { unrepresentable: 'any' })])];
  const fields = inSchema.flatMap(([, value]) => (value?.type === 'object' ? Object.keys(value.properties ?? {}) : []));
  const used = new Set([...members(JSON.parse(SAMPLE))].map(([name]) => name));
  expect([...new Set(fields)].filter((name) => !used.has(name))).toEqual(['activeTabId']);
});

it.each([
  ['as it is', SAMPLE],
  ['with a BOM and CRLF', `\ufeff${SAMPLE.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\ufeff${SAMPLE}`, 'utf16le')],
  ['in big-endian UTF-16', Buffer.from(`\ufeff${SAMPLE}`, 'utf16le').swap16()],
])('reads the sample %s, and writes the same text', async (_, content) => {
  const path = fileWith(content);
  const { workspace, spellings } = await inspectWorkspace(path);
  const reordered = {
    ...workspace,
    tabs: workspace.tabs.map((tab) => Object.fromEntries(Object.entries(tab).reverse())),
  };
  expect(sharedText({ ...reordered, activeTabId: 'groups' }, path, spellings)).toBe(SAMPLE);
});

it('keeps a path relative only if it lies beside the workspace', () => {
  const files = [resolve('/team/data/a.csv'), resolve('/team-b/b.csv')].map((path) => ({ name: 'n', path }));
  const saved = JSON.parse(sharedText({ connections: [], tabs: [], files }, resolve('/team/w.riffle')));
  expect(saved.files.map(({ path }) => path)).toEqual(['data/a.csv', files[1].path]);
});

it.each([
  ['  "timeZone"', '<<<<<<< HEAD\n  "timeZone"', 'a merge conflict marker'],
  ['"uncommitted": true', '"uncommitted": yes', 'not valid JSON'],
  ['"count": 100', '"count": "all"', 'tabs[0].range.from.count'],
  ['"id": "tab-2"', '"id": "tab-1"', 'This id is taken'],
])('names the line where %s became %j', async (sound, damaged, cause) => {
  const { error } = await inspectWorkspace(fileWith(SAMPLE.replace(sound, damaged)));
  expect(error.message).toMatch(new RegExp(`line ${lineWith(sound)}[,:]`));
  expect(error.message).toContain(cause);
});

it('finds the workspace among the arguments', () => {
  expect(workspaceIn(['app', 'A b.RIFFLE', '--user-data-dir=x.riffle'], resolve('/in'))).toBe(
    resolve('/in/A b.RIFFLE'),
  );
  expect(workspaceIn(['app', '--no-sandbox'], resolve('/in'))).toBeUndefined();
});
