import { LIMITS } from '../../../shared/limits.ts';

export const LINE_FEED = 0x0a;

/** Chunks cut again, so that all but the last end with `newline`. Empty ones pass through. */
export async function* wholeLines(
  chunks: AsyncIterable<Buffer>,
  newline: number,
  tooLong: () => Error,
): AsyncGenerator<Buffer> {
  let unfinished: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if (chunk.length === 0) yield chunk;
    const end = chunk.lastIndexOf(newline) + 1;
    const start = size > 0 ? chunk.indexOf(newline) + 1 : 0;
    if (size + (end > 0 ? start - 1 : chunk.length) > LIMITS.recordSize.max) throw tooLong();
    if (end > 0) {
      // Only the line that spans chunks is copied.
      if (start > 0) yield Buffer.concat([...unfinished, chunk.subarray(0, start)]);
      if (end > start) yield chunk.subarray(start, end);
      unfinished = [];
      size = 0;
    }
    if (end < chunk.length) unfinished.push(chunk.subarray(end));
    size += chunk.length - end;
  }
  if (size > 0) yield Buffer.concat(unfinished);
}

/** The first bytes: as many as `isEnough` asks for, or all that there are. */
export async function headOf(chunks: AsyncIterable<Buffer>, isEnough: (head: Buffer) => boolean): Promise<Buffer> {
  let head: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    head = head.length === 0 ? chunk : Buffer.concat([head, chunk]);
    if (isEnough(head)) break;
  }
  return head;
}
