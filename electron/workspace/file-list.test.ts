import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { allConnections, FILES } from '../../shared/connections.ts';
import { splitQualified } from '../../shared/qualified-names.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { FileList } from './file-list.ts';
import { readWorkspace, workspacePath } from './workspace-file.ts';
import { WorkspaceStore } from './workspace-store.ts';

async function setUp() {
  const folder = tempFolder();
  const store = await WorkspaceStore.open(folder);
  return { folder, store, files: new FileList(store), path: join(folder, 'grades.csv') };
}

it('takes only a path that was chosen or dropped, and still knows it after a restart', async () => {
  const { folder, files, path } = await setUp();
  for (const other of [path, '-', `file://${path}`]) {
    await expect(files.save({ name: 'grades', path: other })).rejects.toMatchObject({ code: 'FORBIDDEN' });
  }
  files.grant([path]);
  await files.save({ name: 'grades', path });
  await new FileList(await WorkspaceStore.open(folder)).save({ name: 'marks', path, dateOrder: 'dmy' }, 'grades');
  expect((await readWorkspace(folder)).files).toEqual([{ name: 'marks', path, dateOrder: 'dmy' }]);
});

it('keeps names apart, and says which files are missing', async () => {
  const { files, path } = await setUp();
  files.grant([path]);
  await files.save({ name: 'grades', path });
  await expect(files.save({ name: 'GRADES', path })).rejects.toThrow('Another file is already named "grades".');
  expect(await files.list()).toMatchObject([{ missing: true }]);
  writeFileSync(path, '');
  expect(await files.list()).toMatchObject([{ missing: false }]);
  await files.remove('grades');
  expect(files.all).toEqual([]);
});

it.each([
  'https://ann:s3cret@files.test/a.csv',
  'https://s3cret@files.test/a.csv',
  'https://ann:12/s3cret@files.test/a.csv',
  'https://ann:pa/s3cret@files.test/a.csv',
  'https://files.test/a.csv?X-Amz-Signature=s3cret',
  'https://files.test/a.csv?sv=2024&sig=s3cret',
  'https://files.test/a.csv?api_key=s3cret',
  'https://files.test/a.csv?t=s3cret0a1b2c3d4e5f',
  'https://files.test/a.csv#access_token=s3cret',
])('refuses %s without repeating its secret', async (path) => {
  const { folder, store, files } = await setUp();
  const error = await files.save({ name: 'a', path }).catch((refusal) => refusal);
  expect(error.code).toBe('INVALID_ADDRESS');
  await store.saveTabs({ tabs: [] });
  expect(error.message + error.hint + readFileSync(workspacePath(folder), 'utf8')).not.toContain('s3cret');
});

it.each([
  'https://files.test/export?format=csv&gid=0&author=ann&since=2026-01-02T03:04:05Z',
  'http://files.test:8080/npm/data@2.1/a.csv',
])('keeps %s', async (path) => {
  const { files } = await setUp();
  await files.save({ name: 'a', path });
  expect(await files.list()).toEqual([{ file: { name: 'a', path }, missing: false }]);
});

it('leaves the name Files to a saved connection that has it', () => {
  const saved = [{ kind: 'kafka', id: 'k', name: 'Files', bootstrap: 'broker.test:9092' }];
  expect(splitQualified('Files/a', allConnections([])).connection.id).toBe(FILES.id);
  expect(splitQualified('Files/a', allConnections(saved)).connection.id).toBe('k');
  expect(splitQualified('Files 2/a', allConnections(saved)).connection.id).toBe(FILES.id);
});
