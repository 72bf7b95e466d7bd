import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { RiffleError } from '../../shared/errors.ts';
import { fileError } from '../system/file-error.ts';
import { replayablePipe } from './pipe.ts';

/** Bytes that can be read from the start any number of times. */
export interface Input {
  readonly label: string;
  /** As it was at the opening. A pipe has none. */
  readonly size?: number;
  /** Fills the start of `target` and says with how many bytes: 0 at the end. */
  read(target: Buffer, position: number): Promise<number>;
  close(): Promise<void>;
}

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
