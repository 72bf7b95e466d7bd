import { RiffleError } from '../../../shared/errors.ts';
import type { Lane } from '../../sources/destination.ts';
import type { Broker } from '../client/cluster.ts';
import { LEADER_NOT_AVAILABLE, NO_ERROR, partitionFailure } from '../client/failures.ts';
import { fetchRequest, listOffsetsRequest } from '../client/requests.ts';
import { EARLIEST, LATEST } from '../read/topic-client.ts';
import * as layout from '../records/layout.ts';
import { survey } from '../records/survey.ts';
import type { WriteContext } from './persist.ts';

const FETCH_BYTES = 4 * 1024 * 1024;

export interface LedPartition {
  readonly topic: string;
  readonly partition: number;
  readonly leader: Broker;
}

async function listOffset({ cluster, signal }: WriteContext, place: LedPartition, time: number): Promise<bigint> {
  const { topic, partition, leader } = place;
  const [reply] = await cluster.send(leader, listOffsetsRequest(topic, [partition], time, 'uncommitted'), signal);
  if (reply?.errorCode === NO_ERROR) return reply.offset;
  throw partitionFailure(reply?.errorCode ?? LEADER_NOT_AVAILABLE, topic, partition);
}

export function endOffset(context: WriteContext, place: LedPartition): Promise<bigint> {
  return listOffset(context, place, LATEST);
}

/**
 * Looks in the log for the lane's batch in flight, and gives its first offset. A broker drops a repeat only while it
 * remembers the producer, which is for a day after the last record's own timestamp: not at all, for old records.
 */
export async function findBatch(
  context: WriteContext,
  place: LedPartition,
  lane: Lane,
): Promise<bigint | 'missing' | 'unknowable'> {
  const { topic, partition, leader } = place;
  const [start, end] = [await listOffset(context, place, EARLIEST), await endOffset(context, place)];
  let next = BigInt(lane.floor);
  // Retention and compaction may have taken the batch.
  let whole = start <= next;
  if (!whole) next = start;
  while (next < end) {
    const request = fetchRequest({
      topic,
      partitions: [{ partition, fetchOffset: next, maxBytes: FETCH_BYTES }],
      maxBytes: FETCH_BYTES,
      maxWaitTime: 0,
      isolation: 'uncommitted',
    });
    const [reply] = (await context.cluster.send(leader, request, context.signal)).partitions;
    if (reply?.errorCode !== NO_ERROR) {
      const failure = partitionFailure(reply?.errorCode ?? LEADER_NOT_AVAILABLE, topic, partition);
      if (failure.code === 'FORBIDDEN') return 'unknowable';
      throw failure;
    }
    const surveyed = survey(reply.records);
    if (!surveyed) return 'unknowable';
    const view = layout.viewOf(surveyed.entries);
    for (let at = 0; at < view.byteLength; at = layout.entryEnd(view, at)) {
      if (view.getInt8(at + layout.MAGIC) !== layout.BATCH_MAGIC) continue;
      const offset = view.getBigInt64(at + layout.BASE_OFFSET);
      const isOurs = view.getBigInt64(at + layout.PRODUCER_ID) === BigInt(lane.producerId);
      if (isOurs && view.getInt32(at + layout.BASE_SEQUENCE) === lane.sequence) return offset;
      whole &&= offset <= next;
      next = offset + BigInt(view.getInt32(at + layout.LAST_OFFSET_DELTA) + 1);
    }
    next = surveyed.nextOffset;
  }
  return whole ? 'missing' : 'unknowable';
}

/** A log never shrinks from its end, so one that has is not the log that was written to. */
export async function checkLogKept(context: WriteContext, place: LedPartition, { floor }: Lane): Promise<void> {
  if ((await endOffset(context, place)) >= BigInt(floor)) return;
  const message = `Partition ${place.partition} of "${place.topic}" no longer has the records that were sent to it.`;
  throw new RiffleError('WRITE_REFUSED', message, {
    hint: 'The topic may have been deleted and created again. Cancel this job, and start another.',
  });
}
