import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { lstat, readdir, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';

export interface TemporaryFolder {
  readonly path: string;
  remove(): void;
}

const WHOLLY = { recursive: true, force: true, maxRetries: 3 };

/** Containers may share a temporary folder, and one's process ids say nothing of another's. */
function prefix(): string {
  return `riffle-${createHash('sha256').update(hostname()).digest('hex').slice(0, 8)}-`;
}

/** A private folder that goes with its process, or if that is killed, at the next sweep. */
export function temporaryFolder(): TemporaryFolder {
  const path = mkdtempSync(join(tmpdir(), `${prefix()}${process.pid}-`));
  function remove(): void {
    process.off('exit', remove);
    try {
      rmSync(path, WHOLLY);
    } catch {
      // Windows keeps a file that is open, so it is left for a sweep.
    }
  }
  process.on('exit', remove);
  void sweepTemporaryFolders();
  return { path, remove };
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Removes this user's folders whose processes have ended. What cannot be removed waits for the next sweep. */
export async function sweepTemporaryFolders(): Promise<void> {
  const root = tmpdir();
  const named = new RegExp(`^${prefix()}(\\d+)-\\w{6}$`);
  const sweep = async (name: string): Promise<void> => {
    const pid = named.exec(name)?.[1];
    if (pid === undefined || !hasEnded(Number(pid))) return;
    const path = join(root, name);
    const { uid } = await lstat(path);
    if (uid === (process.getuid?.() ?? uid)) await rm(path, WHOLLY);
  };
  await Promise.allSettled((await readdir(root).catch(() => [])).map(sweep));
}
