import { type FileHandle, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { RiffleError } from '../../../shared/errors.ts';
import { fileError } from '../../system/file-error.ts';
import { pause } from '../../system/signals.ts';
import { CHUNK_BYTES, type Input } from './input.ts';

const LOOK_EVERY_MS = 100;
/** A file that is cut and written again between two looks shows only in the bytes that were read last. */
const REMEMBERED_BYTES = 256;

export function localFile(path: string, handle: FileHandle, size: number): Input {
  const label = basename(path);

  function changed(how: string): RiffleError {
    return new RiffleError('FILE', `${label} was ${how} while it was being read.`, {
      hint: 'Read it again to see it as it is now.',
    });
  }

  function failed(error: unknown): never {
    throw fileError(`read ${path}`, error);
  }

  async function read(position: number, length: number): Promise<Buffer> {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(length), 0, length, position).catch(failed);
    if (bytesRead === 0) throw changed('truncated');
    return buffer.subarray(0, bytesRead);
  }

  async function checkPath(): Promise<void> {
    const [opened, named] = await Promise.all([
      handle.stat({ bigint: true }),
      stat(path, { bigint: true }).catch(() => undefined),
    ]);
    if (!named) throw changed('moved or deleted');
    if (named.ino !== opened.ino || named.dev !== opened.dev) throw changed('replaced');
  }

  return {
    label,
    size,
    path,
    async *chunks(signal) {
      for (let position = 0; position < size; ) {
        signal.throwIfAborted();
        const chunk = await read(position, Math.min(CHUNK_BYTES, size - position));
        position += chunk.length;
        yield chunk;
      }
    },
    async *follow(signal) {
      let last = Buffer.alloc(0);
      for (let position = 0; ; ) {
        signal.throwIfAborted();
        const fresh = Math.min(CHUNK_BYTES, (await handle.stat().catch(failed)).size - position);
        if (fresh < 0) throw changed('truncated');
        const bytes = last.length + fresh === 0 ? last : await read(position - last.length, last.length + fresh);
        if (!bytes.subarray(0, last.length).equals(last)) throw changed('truncated or rewritten');
        const chunk = bytes.subarray(last.length);
        position += chunk.length;
        last = Buffer.from(bytes.subarray(-REMEMBERED_BYTES));
        yield chunk;
        if (chunk.length > 0) continue;
        await checkPath();
        await pause(LOOK_EVERY_MS, signal);
      }
    },
    close: () => handle.close(),
  };
}
