import type { HistoryRequest } from '../../shared/calls/history.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { ReadRange } from '../../shared/range.ts';
import { type KeptRecord, packKept, recordAt, unpackKept } from '../browse/kept-records.ts';
import { type Located, NONE_PAUSED, type TopicRead } from '../sources/source.ts';
import { scoped } from '../system/signals.ts';

async function findAt(read: TopicRead, offset: bigint): Promise<KeptRecord | undefined> {
  for (let batches = await read.poll(NONE_PAUSED); batches; batches = await read.poll(NONE_PAUSED)) {
    for (const batch of batches) {
      batch.retain((index) => batch.offset(index) === offset);
      // A copy, as the source may write over its bytes.
      if (batch.count > 0) return unpackKept(packKept(recordAt(batch, 0)))[0];
    }
  }
  return undefined;
}

/** A record's bytes, read unless they are `known`, and how its source words a position. */
export function recordInPlace(
  { source, topic }: Located,
  { partition, offset, uncommitted }: HistoryRequest,
  known: KeptRecord | undefined,
  signal: AbortSignal,
): Promise<{ record: KeptRecord; describe: TopicRead['describePosition'] }> {
  return scoped([signal], async (reading) => {
    const at = BigInt(offset);
    const range: ReadRange = {
      from: { kind: 'offset', offset },
      to: { kind: 'offset', offset: String(at + 1n) },
      partitions: [partition],
    };
    const read = await source.read({ topic, range, uncommitted }, reading);
    const record = known ?? (await findAt(read, at));
    if (record) return { record, describe: (each, place) => read.describePosition(each, place) };
    throw new RiffleError(
      'INVALID_RANGE',
      `The record at ${read.describePosition(partition, at)} is no longer there.`,
      {
        hint: 'Compaction or retention has removed it. Run the query again, and choose a later row.',
      },
    );
  });
}
