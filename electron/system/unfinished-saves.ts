import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** Removes what a process that was killed in the middle of a save left in `folder`: of any file, or of the one `named`. */
export async function sweepUnfinishedSaves(folder: string, named?: string): Promise<void> {
  const unfinished = (await readdir(folder).catch(() => [])).filter((name) => {
    const saved = /^(.*)\.tmp-[\da-f]{16}$/s.exec(name)?.[1];
    return saved !== undefined && saved === (named ?? saved);
  });
  await Promise.allSettled(unfinished.map((name) => rm(join(folder, name))));
}
