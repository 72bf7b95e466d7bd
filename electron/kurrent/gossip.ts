import type { KurrentSettings } from '../../shared/kurrent-settings.ts';
import { type Address, parseHostAndPort } from '../network/address.ts';
import { gossip } from './messages.ts';

export interface Member {
  readonly address: Address;
  readonly role: 'leader' | 'follower' | 'readOnlyReplica';
}

const { VNodeState } = gossip.MemberInfo;

/** A node in any other state serves no client. */
const ROLES = new Map<gossip.MemberInfo.VNodeState, Member['role']>([
  [VNodeState.LEADER, 'leader'],
  [VNodeState.FOLLOWER, 'follower'],
  [VNodeState.READONLYREPLICA, 'readOnlyReplica'],
  [VNodeState.PREREADONLYREPLICA, 'readOnlyReplica'],
  [VNodeState.READONLYLEADERLESS, 'readOnlyReplica'],
]);

/** The members that can serve, the preferred ones first, and in random order otherwise. */
export function rankMembers(
  cluster: gossip.ClusterInfo,
  preference: KurrentSettings['nodePreference'] = 'leader',
): Member[] {
  const members = cluster.getMembersList().flatMap((member) => {
    const role = ROLES.get(member.getState());
    const endPoint = member.getHttpEndPoint();
    const address = endPoint && parseHostAndPort(endPoint.getAddress(), endPoint.getPort());
    if (!member.getIsAlive() || !role || !address) return [];
    return [{ address, role, rank: Math.random() + (role === preference ? 0 : 1) }];
  });
  return members.sort((a, b) => a.rank - b.rank).map(({ address, role }) => ({ address, role }));
}
