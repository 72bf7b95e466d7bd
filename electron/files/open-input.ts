import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { RiffleError } from '../../shared/errors.ts';
import { fileError } from '../system/file-error.ts';
import type { Input } from './input.ts';
import { replayablePipe } from './pipe.ts';

export async function openInput(path: string): Promise<Input> {
  // Opening /dev/stdin by name fails when it is a socket, and on Windows.
  if (path === '-' || path === '/dev/stdin') return replayablePipe('stdin', process.stdin);
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(path)) {
    throw new RiffleError('UNSUPPORTED', 'Riffle reads local files, not URLs.', {
      hint: 'Pipe it in: curl -s URL | riffle query --file NAME=- …',
    });
  }

  const label = basename(path);
  const handle = await open(path).catch((error: unknown) => {
    throw fileError(`read ${path}`, error);
  });
  const stats = await handle.stat();
  if (stats.isDirectory()) {
    await handle.close();
    throw new RiffleError('FILE', `${path} is a folder.`, { hint: 'Name one of the files in it.' });
  }
  if (!stats.isFile()) return replayablePipe(label, handle.createReadStream());
  return {
    label,
    size: stats.size,
    read: async (target, position) =>
      (await handle.read(target, 0, Math.min(target.length, stats.size - position), position)).bytesRead,
    close: () => handle.close(),
  };
}
