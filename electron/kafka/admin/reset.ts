import {
  type OffsetChange,
  partitionKey,
  type ResetRequest,
  type ResetRow,
  type ResetTarget,
} from '../../../shared/admin.ts';
import { assertNever, RiffleError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/wording.ts';
import { describeCode, NO_ERROR } from '../client/failures.ts';
import type { AdminContext } from './context.ts';
import { refusal, UNKNOWN_MEMBER_ID } from './failures.ts';
import { findGroup, listGroups } from './group-directory.ts';
import { type GroupState, lookAtGroup } from './group-state.ts';
import { positionsOf, topicsOf } from './groups.ts';
import { type LagContext, measureLag, type Position } from './lag.ts';
import { type Bounds, listOffsets, logProblem, lookAtLogs } from './logs.ts';
import { commitRequest, type PartitionOutcome } from './protocol/offset-requests.ts';

const PREVIEW_AGAIN = 'Nothing was changed. Preview the reset again.';

interface Destination {
  readonly to?: bigint;
  readonly note?: string;
}

/** Changes nothing, and so is allowed while the group has members. */
export async function previewReset(context: LagContext, request: ResetRequest): Promise<ResetRow[]> {
  const { partitions, target } = request;
  const positions = positionsOf(await lookAfresh(context, request.group));
  const before = partitions.map((place): Position => positions.get(partitionKey(place)) ?? place);
  const logs = await lookAtLogs(context, topicsOf(partitions));
  const chosen = partitions.flatMap((place) => logs.partitions.get(partitionKey(place)) ?? []);
  const atTime = target.kind === 'time' ? await listOffsets(context, chosen, target.time, 'committed') : undefined;

  const destinations = before.map((position): Destination => {
    const log = logs.partitions.get(partitionKey(position));
    if (position.problem || !log?.bounds || log.problem)
      return { note: position.problem ?? logProblem(logs, position) };
    return destinationOf(target, log.bounds, position.offset, atTime?.get(log));
  });
  const after = partitions.map((place, index) => ({ ...place, offset: destinations[index]?.to }));
  const rows = await measureLag(context, logs, [...before, ...after]);
  return partitions.map((place, index) => {
    const [old, moved] = [rows[index], rows[partitions.length + index]];
    const note = destinations[index]?.note;
    return { ...place, from: old?.committed, to: moved?.committed, lagBefore: old?.lag, lagAfter: moved?.lag, note };
  });
}

function destinationOf(target: ResetTarget, bounds: Bounds, committed?: bigint, atTime = -1n): Destination {
  // The end is the last stable offset: going past it would skip what an open transaction may yet commit.
  const { first, lastStable, highWatermark } = bounds;
  const within = (offset: bigint): Destination => {
    if (offset < first) return { to: first, note: 'Raised to the first offset.' };
    return offset > highWatermark ? { to: lastStable, note: 'Lowered to the end.' } : { to: offset };
  };
  switch (target.kind) {
    case 'earliest':
      return { to: first };
    case 'latest':
      return { to: lastStable };
    case 'time':
      return atTime < 0n ? { to: lastStable, note: 'No record is that late, so this is the end.' } : { to: atTime };
    case 'offset':
      return within(BigInt(target.offset));
    case 'shift':
      return committed === undefined ? { note: 'It has no commit to shift.' } : within(committed + BigInt(target.by));
    default:
      return assertNever(target);
  }
}

/** Commits exactly these offsets, or none if the group or the log is no longer as the preview showed it. */
export async function applyReset(
  context: AdminContext,
  group: string,
  changes: readonly OffsetChange[],
): Promise<void> {
  const logs = await lookAtLogs(context, topicsOf(changes));
  const state = await lookAfresh(context, group);
  if (state.members ? state.members.length > 0 : state.state !== 'Empty') throw inUse(group);

  const positions = positionsOf(state);
  for (const change of changes) {
    const key = partitionKey(change);
    const where = `partition ${change.partition} of "${change.topic}"`;
    const bounds = logs.partitions.get(key)?.bounds;
    if (!bounds) throw stale(logProblem(logs, change));
    if (positions.get(key)?.offset?.toString() !== change.from) {
      throw stale(`The group's offset in ${where} has moved since the preview.`);
    }
    // A consumer that finds its offset out of range jumps to one end of the log.
    if (BigInt(change.to) < bounds.first || BigInt(change.to) > bounds.highWatermark) {
      throw stale(`Offset ${change.to} is no longer in ${where}.`);
    }
  }

  const outcomes = await context.cluster.send(state.coordinator, commitRequest(group, changes), context.signal);
  const refused = outcomes.filter(({ errorCode }) => errorCode !== NO_ERROR);
  if (refused.length > 0) throw commitFailure(group, refused, changes.length);
}

/** A commit would create a group that is not there, so it is looked for in a new list. */
async function lookAfresh(context: AdminContext, group: string): Promise<GroupState> {
  const state = await lookAtGroup(context, findGroup(await listGroups(context), group));
  if (state.problem) throw state.problem;
  return state;
}

function stale(message: string): RiffleError {
  return new RiffleError('WRITE_REFUSED', message, { hint: PREVIEW_AGAIN });
}

function inUse(group: string): RiffleError {
  return new RiffleError('WRITE_REFUSED', `The group "${group}" has members, which would overwrite a reset.`, {
    hint: 'Nothing was changed. Stop its consumers, and wait until the group is empty.',
  });
}

function commitFailure(group: string, refused: readonly PartitionOutcome[], asked: number): RiffleError {
  const { errorCode } = refused[0] as PartitionOutcome;
  if (refused.length === asked) {
    if (errorCode === UNKNOWN_MEMBER_ID) return inUse(group);
    return refusal(errorCode, `reset the offsets of "${group}"`, 'Read on the group and on its topics');
  }
  const topics = [...new Set(topicsOf(refused))].map((topic) => `"${topic}"`).join(', ');
  const message = `Reset ${counted(asked - refused.length, 'partition')}, but the broker refused ${refused.length} of ${topics} (${describeCode(errorCode).type}).`;
  return new RiffleError('WRITE_REFUSED', message, { hint: 'Preview again to see where each now stands.' });
}
