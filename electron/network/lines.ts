import { LIMITS, limitError } from '../../shared/limits.ts';

export const NEWLINE = 0x0a;

/** The rows of a larger block would outlive the young generation, and be copied for it. */
const BLOCK_BYTES = 64 * 1024;

async function* slicesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += BLOCK_BYTES) yield chunk.subarray(start, start + BLOCK_BYTES);
  }
}

/**
 * Regroups chunks that are cut anywhere into blocks of whole lines. Only the last block may lack its newline, and
 * when `chunks` throws, the line that was under way is dropped.
 */
export async function* blocksOfLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let size = 0;
  for await (const chunk of slicesOf(chunks)) {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (size + (end > 0 ? chunk.indexOf(NEWLINE) : chunk.length) > LIMITS.recordSize.max) {
      throw limitError('recordSize', 'A row from the server', { hint: 'Select fewer or smaller columns.' });
    }
    if (end > 0) {
      yield Buffer.concat([...pieces, chunk.subarray(0, end)]);
      [pieces, size] = [[], 0];
    }
    pieces.push(chunk.subarray(end));
    size += chunk.length - end;
  }
  if (size > 0) yield Buffer.concat(pieces);
}
