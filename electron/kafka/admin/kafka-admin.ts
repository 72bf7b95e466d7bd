import type { KafkaAccess } from '../../../shared/kafka-settings.ts';
import { anySignal } from '../../system/signals.ts';
import { Cluster } from '../client/cluster.ts';
import type { Admin } from './admin.ts';
import { GapScanner } from './gaps.ts';
import { type Directory, findGroup, listGroups } from './group-directory.ts';
import { type GroupState, lookAtGroup } from './group-state.ts';
import { detailGroup, summarizeGroups, toGroupList } from './groups.ts';
import type { LagContext } from './lag.ts';
import { applyReset, previewReset } from './reset.ts';
import { createTopic, deleteTopic, describeConfiguration, describePartitions } from './topics.ts';

/** Connects on first use, and needs no closing: each request ends by itself, and so does an idle socket. */
export function createKafkaAdmin(access: KafkaAccess): Admin {
  const cluster = new Cluster(access);
  const scanner = new GapScanner(access.maxBytesPerSecond);
  const context: LagContext = { cluster, scanner, signal: anySignal() };
  const writing = (permit?: AbortSignal): LagContext => (permit ? { ...context, signal: anySignal(permit) } : context);
  let directory: Directory | undefined;

  async function list(): Promise<Directory> {
    directory = await listGroups(context);
    return directory;
  }

  /** Watching one group does not list them all each time, as long as its coordinator describes it. */
  async function watchGroup(name: string): Promise<GroupState> {
    const known = directory?.groups.get(name);
    const remembered = known && (await lookAtGroup(context, known));
    if (remembered?.members && !remembered.problem) return remembered;
    const state = await lookAtGroup(context, findGroup(await list(), name));
    if (state.problem && !state.commits && !state.members) throw state.problem;
    return state;
  }

  return {
    partitions: (topic) => describePartitions(context, topic),
    configuration: (topic) => describeConfiguration(context, topic),
    createTopic: (topic, permit) => createTopic(writing(permit), topic),
    deleteTopic: (topic, permit) => deleteTopic(writing(permit), topic),
    listGroups: async () => toGroupList(await list()),
    summarizeGroups: async (topic) => summarizeGroups(context, await list(), topic),
    describeGroup: async (group) => detailGroup(context, await watchGroup(group)),
    previewReset: (request) => previewReset(context, request),
    reset: (group, changes, permit) => applyReset(writing(permit), group, changes),
  };
}
