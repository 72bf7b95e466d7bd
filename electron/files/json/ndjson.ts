import { limitError } from '../../../shared/limits.ts';
import { ABSENT, RecordBatch } from '../../sources/record-batch.ts';
import { LINE_FEED, wholeLines } from '../bytes/lines.ts';
import type { Content } from '../content.ts';
import { endOfKnownRecords, type Records } from '../records.ts';

const TYPICAL_LINE_BYTES = 160;
const TAB = 0x09;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;

export function isBlank(byte: number | undefined): boolean {
  return byte === CARRIAGE_RETURN || byte === SPACE || byte === TAB;
}

/** Adds the lines that are not blank, and gives the number of the next. */
function addLines(batch: RecordBatch, firstLine: number): number {
  const { bytes } = batch;
  let line = firstLine;
  for (let next = 0; next < bytes.length; line++) {
    // Files that were joined with `cat` have byte order marks on later lines too.
    const start = bytes[next] === 0xef && bytes[next + 1] === 0xbb && bytes[next + 2] === 0xbf ? next + 3 : next;
    let end = bytes.indexOf(LINE_FEED, start);
    if (end < 0) end = bytes.length;
    next = end + 1;
    while (end > start && isBlank(bytes[end - 1])) end--;
    if (end > start) batch.add(line, ABSENT, 0, ABSENT, start, end - start);
  }
  return line;
}

/** Each line is a record, where it lies. It is for the reader to check its JSON. */
export function ndjsonRecords({ input, gzipped, encoding, chunks }: Content): Records {
  const follow = gzipped || encoding !== 'utf-8' ? undefined : input.follow;
  return {
    unit: 'line',
    canFollow: follow !== undefined,
    async *batches({ signal, follows, progress }) {
      let line = 0;
      let position = 0;
      const tooLong = (): Error =>
        limitError('recordSize', `Line ${line + 1} of ${input.label}`, {
          hint: 'NDJSON has a line break after each record.',
        });
      const bytes = follows && follow ? follow(signal) : chunks(signal, progress);
      for await (const lines of wholeLines(bytes, LINE_FEED, tooLong)) {
        position += lines.length;
        if (follows && input.size) progress(Math.min(position / input.size, 1));
        const batch =
          lines.length === 0
            ? endOfKnownRecords()
            : new RecordBatch(0, lines, 0n, Math.ceil(lines.length / TYPICAL_LINE_BYTES));
        line = addLines(batch, line);
        yield batch;
      }
    },
  };
}
