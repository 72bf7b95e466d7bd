import { open } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { RiffleError } from '../../../shared/errors.ts';
import { isUrl } from '../../../shared/file-choices.ts';
import { fileError } from '../../system/file-error.ts';
import type { Input } from './input.ts';
import { localFile } from './local-file.ts';
import { replayable } from './replayable.ts';

/** Opening /dev/stdin by name fails when it is a socket, and on Windows. */
function isStandardInput(path: string): boolean {
  return path === '-' || path === '/dev/stdin';
}

/** A download lasts until `signal` aborts. */
export async function openInput(path: string, signal: AbortSignal): Promise<Input> {
  if (isStandardInput(path)) return pipe('stdin', process.stdin);
  if (isUrl(path)) {
    const { label, size, body } = await (await import('../../network/download.ts')).download(path, signal);
    return { ...replayable(label, body), size };
  }

  const handle = await open(path).catch((error: unknown) => {
    throw fileError(`read ${path}`, error);
  });
  const stats = await handle.stat();
  if (stats.isDirectory()) {
    await handle.close();
    throw new RiffleError('FILE', `${path} is a folder.`, { hint: 'Name one of the files in it.' });
  }
  return stats.isFile()
    ? localFile(resolve(path), handle, stats.size)
    : pipe(basename(path), handle.createReadStream());
}

export function pipe(label: string, stream: AsyncIterable<Buffer> & { destroy(): void }): Input {
  const input = replayable(label, stream);
  return {
    ...input,
    isPipe: true,
    close() {
      stream.destroy();
      return input.close();
    },
  };
}
