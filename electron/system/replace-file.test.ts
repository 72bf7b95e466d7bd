import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { expect, it } from 'vitest';
import { replaceFile } from './replace-file.ts';
import { tempFolder } from './testing/temp-folder.ts';

function earlierFile() {
  const folder = tempFolder();
  const path = join(folder, 'orders.csv');
  writeFileSync(path, 'earlier');
  return { folder, path, contents: () => readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8')) };
}

const filling = (finish) => async (temporaryPath) => {
  writeFileSync(temporaryPath, 'later');
  return finish();
};

it('replaces the file, and keeps it private', async () => {
  const { path, contents } = earlierFile();
  chmodSync(path, 0o600);
  const { mode } = statSync(path);
  expect(
    await replaceFile(
      path,
      filling(() => 0),
    ),
  ).toBe(0);
  expect(contents()).toEqual(['later']);
  expect(statSync(path).mode).toBe(mode);
});

it('leaves only the earlier file when cancelled', async () => {
  const { path, contents } = earlierFile();
  await replaceFile(
    path,
    filling(() => undefined),
  );
  expect(contents()).toEqual(['earlier']);
});

it('leaves only the earlier file when the disk fills, and says what to do', async () => {
  const { path, contents } = earlierFile();
  const [errno] = [...getSystemErrorMap()].find(([, [code]]) => code === 'ENOSPC');
  const diskFull = () => Promise.reject(Object.assign(new Error(), { code: 'ENOSPC', errno }));
  await expect(replaceFile(path, filling(diskFull))).rejects.toMatchObject({
    message: `Could not save ${path}: no space left on device.`,
    hint: 'Free some space on that disk.',
  });
  expect(contents()).toEqual(['earlier']);
});

it('refuses a folder, and a path in a folder that is not there', async () => {
  const folder = tempFolder();
  const fill = filling(() => 1);
  await expect(replaceFile(folder, fill)).rejects.toThrow('is not an ordinary file');
  await expect(replaceFile(join(folder, 'no', 'a.csv'), fill)).rejects.toThrow('a.csv: no such file or directory.');
});
