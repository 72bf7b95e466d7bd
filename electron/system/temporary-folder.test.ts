import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { sweepTemporaryFolders, temporaryFolder } from './temporary-folder.ts';
import { tempFolder } from './testing/temp-folder.ts';

it("sweeps the folder of a process that has ended, and not a living one's or another machine's", async () => {
  const root = tempFolder();
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, root);
  onTestFinished(() => void vi.unstubAllEnvs());
  const own = temporaryFolder();
  const { pid } = spawnSync(process.execPath, ['--version']);
  const left = basename(own.path).replace(`-${process.pid}-`, `-${pid}-`);
  const foreign = `riffle-00000000-${pid}-abcdef`;
  for (const name of [left, foreign]) {
    mkdirSync(join(root, name));
    writeFileSync(join(root, name, 'records'), '');
  }
  await sweepTemporaryFolders();
  expect(readdirSync(root).sort()).toEqual([foreign, basename(own.path)]);
  own.remove();
  expect(readdirSync(root)).toEqual([foreign]);
});
