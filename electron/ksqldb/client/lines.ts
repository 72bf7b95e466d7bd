import { LIMITS, limitError } from '../../../shared/limits.ts';

export const NEWLINE = 0x0a;

/**
 * Regroups chunks that are cut anywhere into blocks of whole lines. Only the last block may lack its newline, and
 * when `chunks` throws, the line that was under way is dropped.
 */
export async function* blocksOfLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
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
