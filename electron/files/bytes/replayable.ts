import { tmpdir } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { ScratchFile } from '../../results/scratch-file.ts';
import { fileError } from '../../system/file-error.ts';
import { untilAborted } from '../../system/signals.ts';
import { CHUNK_BYTES, type Input } from './input.ts';

/** Copies a stream to a private file as far as it has been read, so that a run can sample it or start over. */
export function replayable(label: string, stream: AsyncIterable<Buffer>): Input {
  const arriving = stream[Symbol.asyncIterator]();
  let copy: ScratchFile | undefined;
  let copied = 0;
  let isClosed = false;
  /** Shared, since a read that was given up may still be waiting for the stream when the next one starts. */
  let copying: Promise<void> | undefined;

  async function copyNextChunk(): Promise<void> {
    const chunk = await arriving.next();
    if (chunk.done || isClosed) return;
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
    async *chunks(signal) {
      for (let position = 0; ; ) {
        if (position === copied) {
          copying ??= copyNextChunk().catch((error: unknown) => {
            throw fileError(`copy ${label} to ${tmpdir()}`, error);
          });
          await untilAborted(copying, signal);
        } else await nextTurn(undefined, { signal });
        if (!copy || position === copied) return;
        const chunk = copy.read(position, Math.min(CHUNK_BYTES, copied - position));
        position += chunk.length;
        yield chunk;
      }
    },
    async close() {
      isClosed = true;
      copy?.close();
      copy = undefined;
    },
  };
}
