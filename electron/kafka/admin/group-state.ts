import type { GroupMember } from '../../../shared/admin.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { chunksOf, groupBy } from '../../system/collections.ts';
import type { Broker } from '../client/cluster.ts';
import { NO_ERROR } from '../client/failures.ts';
import type { AdminContext } from './context.ts';
import { asProblem, GROUP_ID_NOT_FOUND, refusal } from './failures.ts';
import { type LocatedGroup, unknownGroup } from './group-directory.ts';
import { inLanes } from './lanes.ts';
import {
  type DescribedGroup,
  describeClassicGroupsRequest,
  describeConsumerGroupsRequest,
} from './protocol/group-requests.ts';
import { type Commit, fetchCommitsRequest } from './protocol/offset-requests.ts';

const GROUPS_PER_REQUEST = 250;
/** Other types, such as share and streams, each have a request of their own for their members. */
const DESCRIBED_TYPES = ['classic', 'consumer'];

/** What a coordinator knows of a group. A part that could not be had is absent. */
export interface GroupState {
  readonly group: string;
  readonly coordinator: Broker;
  type: string;
  state?: string;
  assignor?: string;
  members?: readonly GroupMember[];
  commits?: readonly Commit[];
  problem?: RiffleError;
}

export async function lookAtGroups(context: AdminContext, groups: Iterable<LocatedGroup>): Promise<GroupState[]> {
  const states = Array.from(groups, (group): GroupState => ({ ...group }));
  await fillIn(context, states);
  return states;
}

export async function lookAtGroup(context: AdminContext, group: LocatedGroup): Promise<GroupState> {
  const state: GroupState = { ...group };
  await fillIn(context, [state]);
  return state;
}

async function fillIn(context: AdminContext, states: readonly GroupState[]): Promise<void> {
  const byCoordinator = [...groupBy(states, ({ coordinator }) => coordinator)];
  await Promise.all(
    byCoordinator.map(([coordinator, own]) =>
      inLanes(chunksOf(own, GROUPS_PER_REQUEST), async (chunk) => {
        try {
          await fetchCommits(context, coordinator, chunk);
          await describe(context, coordinator, chunk);
        } catch (error) {
          for (const state of chunk) state.problem ??= asProblem(error);
        }
      }),
    ),
  );
}

async function fetchCommits(
  { cluster, signal }: AdminContext,
  coordinator: Broker,
  states: readonly GroupState[],
): Promise<void> {
  const left = new Map<string, GroupState>();
  for (const state of states) {
    if (state.type !== 'share') left.set(state.group, state);
    else state.problem = new RiffleError('UNSUPPORTED', 'A share group has no committed offsets to show.');
  }
  while (left.size > 0) {
    const before = left.size;
    for (const { group, commits, errorCode } of await cluster.send(
      coordinator,
      fetchCommitsRequest([...left.keys()]),
      signal,
    )) {
      const state = left.get(group);
      if (!state) continue;
      left.delete(group);
      if (errorCode === NO_ERROR) state.commits = commits;
      else state.problem = groupFailure(errorCode, group);
    }
    if (left.size === before) throw new RiffleError('CORRUPT_DATA', "The broker's reply leaves out the group.");
  }
}

async function describe(
  { cluster, signal }: AdminContext,
  coordinator: Broker,
  states: readonly GroupState[],
): Promise<void> {
  const wanted = new Map(states.filter(({ type }) => DESCRIBED_TYPES.includes(type)).map((each) => [each.group, each]));
  if (wanted.size === 0) return;
  const take = ({ group, errorCode, ...description }: DescribedGroup): void => {
    const state = wanted.get(group);
    if (state && errorCode !== NO_ERROR) state.problem ??= groupFailure(errorCode, group);
    else if (state) Object.assign(state, description);
  };

  // The listed type cannot choose the request: a group changes its type when its members do.
  const classic = await cluster.send(coordinator, describeClassicGroupsRequest([...wanted.keys()]), signal);
  const others: string[] = [];
  for (const described of classic) {
    if (described.state === 'Dead') others.push(described.group);
    else take(described);
  }
  if (others.length === 0) return;
  try {
    for (const described of await cluster.send(coordinator, describeConsumerGroupsRequest(others), signal))
      take(described);
  } catch (error) {
    const problem = asProblem(error);
    // Where there are only classic groups, Dead means gone.
    for (const state of states.filter(({ group }) => others.includes(group))) {
      state.problem ??= problem.code === 'UNSUPPORTED' ? unknownGroup(state.group) : problem;
    }
  }
}

function groupFailure(code: number, group: string): RiffleError {
  if (code === GROUP_ID_NOT_FOUND) return unknownGroup(group);
  return refusal(code, `describe the group "${group}"`, 'Describe on the group and on its topics');
}
