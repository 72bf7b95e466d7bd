import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { writeFile } from 'atomically';

/** How long to keep trying a file that is locked, as Windows' virus scanners do to new ones. */
export const LOCKED_FILE_PATIENCE_MS = 1000;

// atomically ends the process at this signal, which only says that a write has failed for a limit on files' size.
const endings = process.listeners('SIGXFSZ');
process.on('SIGXFSZ', () => {});
for (const ending of endings) process.off('SIGXFSZ', ending);

/** Replaces the file whole or not at all. Without `mode`, it keeps its permissions. */
export function saveWhole(path: string, text: string, mode?: number): Promise<void> {
  // Given a string, atomically takes the short write of a full disk for success. A stream notices.
  return writeFile(path, Readable.from([text]), { mode, timeout: LOCKED_FILE_PATIENCE_MS });
}

/** Removes what a process that was killed in the middle of a save left in `folder`: of any file, or of the one `named`. */
export async function sweepUnfinishedSaves(folder: string, named?: string): Promise<void> {
  const unfinished = (await readdir(folder).catch(() => [])).filter((name) => {
    const saved = /^(.*)\.tmp-[\da-f]{16}$/s.exec(name)?.[1];
    return saved !== undefined && saved === (named ?? saved);
  });
  await Promise.allSettled(unfinished.map((name) => rm(join(folder, name))));
}

/** For its owner alone to read. */
export function savePrivately(path: string, text: string): Promise<void> {
  return saveWhole(path, text, 0o600);
}
