import { tmpdir } from 'node:os';
import type { Readable } from 'node:stream';
import { LIMITS, limitError } from '../../shared/limits.ts';
import { ScratchFile } from '../results/scratch-file.ts';
import { fileError } from '../system/file-error.ts';
import type { Input } from './input.ts';

/** Copies a pipe to a private file as far as it has been read, so that a run can sample it or start over. */
export function replayablePipe(label: string, stream: Readable): Input {
  const chunks: AsyncIterator<Buffer> = stream[Symbol.asyncIterator]();
  let copy: ScratchFile | undefined;
  let copied = 0;
  /** Shared, since a read that was given up may still be waiting for the pipe when the next one starts. */
  let copying: Promise<void> | undefined;

  async function copyNextChunk(): Promise<void> {
    const chunk = await chunks.next();
    if (chunk.done) return;
    if (copied + chunk.value.length > LIMITS.spoolSize.max) {
      throw limitError('spoolSize', `The input from ${label}`, { hint: 'Save it as a file, and query that.' });
    }
    copy ??= new ScratchFile(tmpdir());
    copy.write(chunk.value, copied);
    copied += chunk.value.length;
    copying = undefined;
  }

  return {
    label,
    async read(target, position) {
      if (position === copied) {
        copying ??= copyNextChunk();
        await copying.catch((error: unknown) => {
          throw fileError(`copy ${label} to ${tmpdir()}`, error);
        });
      }
      return copy?.read(position, Math.min(target.length, copied - position)).copy(target) ?? 0;
    },
    async close() {
      stream.destroy();
      copy?.close();
      copy = undefined;
    },
  };
}
