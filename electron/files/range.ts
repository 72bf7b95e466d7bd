import { RiffleError } from '../../shared/errors.ts';
import type { ReadRange } from '../../shared/range.ts';
import { choosePartitions } from '../sources/lookup.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import type { Pass, Records } from './records.ts';

export function checkFileRange(topic: string, { from, to, partitions }: ReadRange): void {
  choosePartitions(topic, [0], partitions);
  if (from.kind === 'time' || from.kind === 'last' || to.kind === 'time') {
    throw new RiffleError('INVALID_RANGE', `${topic} is a file, whose lines have no timestamps to take a range of.`, {
      hint: 'Read everything, and compare the time field in WHERE. Or give offsets, which count lines from 0.',
    });
  }
}

/** The offset of the first of the last `count` records that there are now before `end`. */
async function startOfLast(count: number, end: number, records: Records, pass: Pass): Promise<number> {
  let offsets: number[] = [];
  for await (const batch of records.batches({ ...pass, broken() {} })) {
    for (let index = 0; index < batch.count; index++) {
      if (batch.nearestOffset(index) < end) offsets.push(batch.nearestOffset(index));
    }
    if (offsets.length > 2 * (count + 1)) offsets = offsets.slice(-count - 1);
    if (batch.atEnd) break;
  }
  return (offsets.at(-count - 1) ?? -1) + 1;
}

/** The offsets that a range of a file takes in. The end is exclusive. */
export interface Offsets {
  readonly start: number;
  readonly end: number;
}

export async function offsetsOf({ from, to }: ReadRange, records: Records, pass: Pass): Promise<Offsets> {
  const end = to.kind === 'offset' ? Number(to.offset) : Infinity;
  if (from.kind === 'newest') return { start: await startOfLast(from.count, end, records, pass), end };
  if (from.kind === 'end') return { start: pass.follows ? await startOfLast(0, end, records, pass) : Infinity, end };
  return { start: from.kind === 'offset' ? Number(from.offset) : 0, end };
}

export async function* batchesWithin(
  { start, end }: Offsets,
  records: Records,
  pass: Pass,
): AsyncGenerator<RecordBatch> {
  if (start >= end) return;
  const takes = (offset: number): boolean => offset >= start && offset < end;
  const broken: Pass['broken'] = (offset, problem) => takes(offset) && pass.broken(offset, problem);
  for await (const batch of records.batches({ ...pass, broken })) {
    const last = batch.count === 0 ? -1 : batch.nearestOffset(batch.count - 1);
    if (start > 0 || last >= end) batch.retain((index) => takes(batch.nearestOffset(index)));
    yield batch;
    if (last >= end - 1) return;
  }
}
