import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { cachedFolder } from './cache.ts';

let home;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'riffle-cache-'));
  vi.stubEnv('XDG_CACHE_HOME', home);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

const fillWith = (file) => async (folder) => {
  mkdirSync(folder);
  writeFileSync(join(folder, file), '');
};

it('fills a folder once', async () => {
  await cachedFolder('tool', fillWith('first'));
  expect(readdirSync(await cachedFolder('tool', fillWith('second')))).toEqual(['first']);
});

it('keeps nothing of a failed attempt', async () => {
  const failing = (folder) => fillWith('half')(folder).then(() => Promise.reject(new Error('cut off')));
  await expect(cachedFolder('tool', failing)).rejects.toThrow('cut off');
  const folder = await cachedFolder('tool', fillWith('whole'));
  expect([readdirSync(dirname(folder)), readdirSync(folder)]).toEqual([['tool'], ['whole']]);
});

it('gives the same whole folder to two who fill it at once', async () => {
  const [one, other] = await Promise.all(['a', 'b'].map((file) => cachedFolder('tool', fillWith(file))));
  expect(other).toBe(one);
  expect(readdirSync(one)).toHaveLength(1);
});
