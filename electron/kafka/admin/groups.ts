import {
  type GroupDetail,
  type GroupList,
  type GroupSummary,
  partitionKey,
  type TopicPartition,
  totalLag,
} from '../../../shared/admin.ts';
import { toErrorInfo } from '../../../shared/errors.ts';
import { NO_ERROR, partitionFailure } from '../client/failures.ts';
import type { Directory } from './group-directory.ts';
import { type GroupState, lookAtGroups } from './group-state.ts';
import { type LagContext, measureLag, type Position } from './lag.ts';
import { lookAtLogs } from './logs.ts';

export function toGroupList({ groups, problems }: Directory): GroupList {
  return {
    groups: Array.from(groups.values(), ({ group, state, type }) => ({ group, state, type })),
    problems: problems.map(toErrorInfo),
  };
}

/** With a `topic`: the groups that read it or cannot be looked at, and their lag on it alone. */
export async function summarizeGroups(context: LagContext, directory: Directory, topic?: string): Promise<GroupList> {
  const groups = (await lookAtGroups(context, directory.groups.values()))
    .map((state) => ({
      state,
      positions: [...positionsOf(state).values()].filter((each) => topic === undefined || each.topic === topic),
    }))
    .filter(({ state, positions }) => topic === undefined || positions.length > 0 || isHidden(state));
  const all = groups.flatMap(({ positions }) => positions);
  const rows = await measureLag(context, await lookAtLogs(context, topicsOf(all)), all);

  let taken = 0;
  const summaries = groups.map(({ state: { group, state, type, members, problem }, positions }): GroupSummary => {
    const own = rows.slice(taken, taken + positions.length);
    taken += own.length;
    const message = problem?.message ?? own.find((row) => row.problem)?.problem;
    return { group, state, type, members: members?.length, lag: totalLag(own), problem: message };
  });
  return { groups: summaries, problems: directory.problems.map(toErrorInfo) };
}

function isHidden({ commits, type }: GroupState): boolean {
  return commits === undefined && type !== 'share';
}

/** Covers every partition of each topic that the group has a commit in or is assigned. */
export async function detailGroup(context: LagContext, found: GroupState): Promise<GroupDetail> {
  const { group, state, type, assignor, members, problem } = found;
  const positions = positionsOf(found);
  const logs = await lookAtLogs(context, topicsOf([...positions.values()]));
  for (const [key, { topic, partition }] of logs.partitions) {
    if (!positions.has(key)) positions.set(key, { topic, partition });
  }
  const owners = new Map(
    members?.flatMap(({ memberId, assignment }) => assignment.map((place) => [partitionKey(place), memberId])),
  );
  const rows = await measureLag(context, logs, [...positions.values()].sort(byTopicAndPartition));
  const partitions = rows.map((row) => ({ ...row, memberId: owners.get(partitionKey(row)) }));
  return { group, state, type, assignor, members, partitions, problem: problem?.message };
}

/** By `partitionKey`. */
export function positionsOf({ members = [], commits }: GroupState): Map<string, Position> {
  // Without the commits, an assigned partition would seem to have none.
  if (!commits) return new Map();
  const positions: Position[] = members.flatMap(({ assignment }) => assignment);
  for (const { topic, partition, offset, errorCode } of commits) {
    const problem = errorCode === NO_ERROR ? undefined : partitionFailure(errorCode, topic, partition).message;
    positions.push({ topic, partition, offset: offset < 0n ? undefined : offset, problem });
  }
  return new Map(positions.map((position) => [partitionKey(position), position]));
}

export function topicsOf(places: readonly TopicPartition[]): string[] {
  return places.map(({ topic }) => topic);
}

function byTopicAndPartition(a: TopicPartition, b: TopicPartition): number {
  return a.topic === b.topic ? a.partition - b.partition : a.topic < b.topic ? -1 : 1;
}
