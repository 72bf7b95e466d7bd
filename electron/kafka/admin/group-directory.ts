import type { ListedGroup } from '../../../shared/admin.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { didYouMean } from '../../../shared/suggest.ts';
import type { Broker } from '../client/cluster.ts';
import { brokersOf } from '../client/cluster.ts';
import { NO_ERROR } from '../client/failures.ts';
import type { AdminContext } from './context.ts';
import { asProblem, refusal } from './failures.ts';
import { listGroupsRequest } from './protocol/group-requests.ts';

export interface LocatedGroup extends ListedGroup {
  readonly coordinator: Broker;
}

export interface Directory {
  /** In the order of their names. */
  readonly groups: ReadonlyMap<string, LocatedGroup>;
  /** One for each broker that did not list all of its groups. */
  readonly problems: readonly RiffleError[];
}

/**
 * Each broker lists the groups that it coordinates. FindCoordinator is never asked: it answers for any name, and on a
 * new cluster it creates `__consumer_offsets`.
 */
export async function listGroups({ cluster, signal }: AdminContext): Promise<Directory> {
  const brokers = [...brokersOf(await cluster.metadata([], signal)).values()];
  const problems: RiffleError[] = [];
  async function ask(coordinator: Broker): Promise<LocatedGroup[]> {
    const note = ({ code, message, hint }: RiffleError): void => {
      problems.push(
        new RiffleError(code, `The groups of broker ${coordinator.nodeId} are missing. ${message}`, { hint }),
      );
    };
    try {
      const { errorCode, groups } = await cluster.send(coordinator, listGroupsRequest(), signal);
      if (errorCode !== NO_ERROR) note(refusal(errorCode, 'list groups', 'Describe on the groups'));
      return groups.map((group) => ({ ...group, coordinator }));
    } catch (error) {
      note(asProblem(error));
      return [];
    }
  }
  const groups = (await Promise.all(brokers.map(ask))).flat().sort((a, b) => (a.group < b.group ? -1 : 1));
  return { groups: new Map(groups.map((group) => [group.group, group])), problems };
}

export function findGroup({ groups, problems: [problem] }: Directory, name: string): LocatedGroup {
  const group = groups.get(name);
  if (group) return group;
  throw problem ?? unknownGroup(name, didYouMean(name, [...groups.keys()]));
}

export function unknownGroup(name: string, hint = 'It may have expired or been deleted.'): RiffleError {
  return new RiffleError('UNKNOWN_GROUP', `The cluster has no group "${name}" that you may see.`, { hint });
}
