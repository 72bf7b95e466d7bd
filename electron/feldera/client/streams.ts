import { RiffleError } from '../../../shared/errors.ts';
import { parseReply } from '../../network/json-reply.ts';
import { blocksOfLines, NEWLINE } from '../../network/lines.ts';
import { FelderaError } from './refusals.ts';
import { queryFailure } from './replies.ts';

const CARRIAGE_RETURN = 0x0d;

export const ROWS_MAY_BE_MISSING = 'The rows so far are kept, but others may be missing. Run it again.';

/** Blocks of whole lines. Only an error lacks its newline, which tells it from a row with a column of that name. */
export async function* rowsIn(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const block of blocksOfLines(body)) {
    if (block.at(-1) === NEWLINE) {
      yield block;
      continue;
    }
    const failure = queryFailure.safeParse(parseReply(block)).data;
    throw failure
      ? new FelderaError(failure.error)
      : new RiffleError('INTERRUPTED', "The server's answer ended in the middle of a row.", {
          hint: ROWS_MAY_BE_MISSING,
        });
  }
}

/** Each line of a view's changes, without its ending. */
export async function* chunksIn(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const block of rowsIn(body)) {
    for (let start = 0; start < block.length; ) {
      const newline = block.indexOf(NEWLINE, start);
      const end = block[newline - 1] === CARRIAGE_RETURN ? newline - 1 : newline;
      if (end > start) yield block.subarray(start, end);
      start = newline + 1;
    }
  }
}
