import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

function cacheRoot(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const caches = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return join(XDG_CACHE_HOME || LOCALAPPDATA || caches, 'riffle-dev');
}

/**
 * A folder in the user's cache, which `fill` creates at the path it is given, the first time only. The folder gets its
 * name once complete, so neither an interrupted download nor two at once leave half of one.
 */
export async function cachedFolder(
  name: string,
  fill: (folder: string, scratch: string) => Promise<void>,
): Promise<string> {
  const folder = join(cacheRoot(), name);
  if (existsSync(folder)) return folder;

  await mkdir(cacheRoot(), { recursive: true });
  const scratch = await mkdtemp(`${folder}.partial-`);
  try {
    const staged = join(scratch, name);
    await fill(staged, scratch);
    await rename(staged, folder).catch((error: unknown) => {
      if (!existsSync(folder)) throw error;
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  return folder;
}
