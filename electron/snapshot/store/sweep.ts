import { readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Manifest } from './manifest.ts';

/**
 * Removes what else lies in a snapshot's folder: the parts of one that it replaced, or of a refresh whose process was
 * killed. Nobody may be using the folder at the call. Whoever comes later is safe, as the files are listed at once.
 */
export async function sweep({ folder, parts }: Manifest): Promise<void> {
  const named = new Set(parts.map(({ path }) => path));
  const strays = readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((path) => !named.has(path));
  await Promise.all(strays.map((path) => rm(path, { force: true, maxRetries: 3 })));
}
