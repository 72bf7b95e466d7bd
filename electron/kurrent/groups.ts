import { PersistentSubscriptionsService as Service } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/persistentsubscriptions_grpc_pb.js';
import { RiffleError } from '../../shared/errors.ts';
import { ALL } from '../../shared/events.ts';
import type { GroupInfo, GroupName, GroupSettings, Verdict } from '../../shared/subscription-groups.ts';
import type { Delivery, EventFilter, GroupConsumer, SubscriptionGroups } from '../events/store.ts';
import type { Call } from './call.ts';
import { ask, type Errand, failureOf, start } from './caller.ts';
import type { Cluster } from './cluster.ts';
import { decodeReply } from './decode.ts';
import { streamIdentifier, uint64, uuid } from './fields.ts';
import { createRequest, groupInfo, updateRequest } from './group-messages.ts';
import { persistent, shared } from './messages.ts';
import type { Purpose, Refusal } from './refusals.ts';

const { Action } = persistent.ReadReq.Nack;
const ACTIONS = { retry: Action.RETRY, park: Action.PARK, skip: Action.SKIP };
const MAY_HAVE_WORKED = { ifLost: 'It may have taken effect. Refresh to see.' };

/** Persistent subscriptions live on the leader. */
export class KurrentGroups implements SubscriptionGroups {
  private readonly cluster: Cluster;

  constructor(cluster: Cluster) {
    this.cluster = cluster;
  }

  async list(signal: AbortSignal): Promise<readonly GroupInfo[]> {
    const errand = {
      method: Service.list,
      action: 'list persistent subscriptions',
      wantsLeader: true,
      recover: ({ exception }: Refusal) =>
        exception === 'persistent-subscription-does-not-exist' ? 'none' : undefined,
    } as const;
    const request = new persistent.ListReq().setOptions(
      new persistent.ListReq.Options().setListAllSubscriptions(new shared.Empty()),
    );
    const answer = await ask(this.cluster, errand, [request], signal);
    return answer === 'none' ? [] : answer.getSubscriptionsList().map(groupInfo);
  }

  async info(name: GroupName, signal: AbortSignal): Promise<GroupInfo> {
    const request = new persistent.GetInfoReq().setOptions(naming(new persistent.GetInfoReq.Options(), name));
    const answer = await ask(this.cluster, { ...about('look at', name), method: Service.getInfo }, [request], signal);
    const info = answer.getSubscriptionInfo();
    if (!info) throw new RiffleError('KURRENT', `The server said nothing of the subscription "${name.group}".`);
    return groupInfo(info);
  }

  async create(
    name: GroupName,
    settings: GroupSettings,
    filter: EventFilter | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const errand = { ...about('create', name), ...MAY_HAVE_WORKED, method: Service.create };
    await ask(this.cluster, errand, [createRequest(name, settings, filter)], signal);
  }

  async update(name: GroupName, settings: GroupSettings, signal: AbortSignal): Promise<void> {
    const errand = { ...about('update', name), ...MAY_HAVE_WORKED, method: Service.update };
    await ask(this.cluster, errand, [updateRequest(name, settings)], signal);
  }

  async delete(name: GroupName, signal: AbortSignal): Promise<void> {
    const errand = { ...about('delete', name), ...MAY_HAVE_WORKED, method: Service.delete };
    await ask(
      this.cluster,
      errand,
      [new persistent.DeleteReq().setOptions(naming(new persistent.DeleteReq.Options(), name))],
      signal,
    );
  }

  async replayParked(name: GroupName, stopAt: bigint | undefined, signal: AbortSignal): Promise<void> {
    const options = naming(new persistent.ReplayParkedReq.Options(), name);
    if (stopAt === undefined) options.setNoLimit(new shared.Empty());
    else options.setStopAt(uint64(stopAt));
    const errand = { ...about('replay the parked events of', name), ...MAY_HAVE_WORKED, method: Service.replayParked };
    await ask(this.cluster, errand, [new persistent.ReplayParkedReq().setOptions(options)], signal);
  }

  async consume(name: GroupName, bufferSize: number, signal: AbortSignal): Promise<GroupConsumer> {
    const errand = { ...about('consume', name), method: Service.read };
    const options = naming(new persistent.ReadReq.Options(), name)
      .setBufferSize(bufferSize)
      .setUuidOption(new persistent.ReadReq.Options.UUIDOption().setString(new shared.Empty()));
    return start(this.cluster, errand, signal, async (call) => {
      call.send(new persistent.ReadReq().setOptions(options));
      return {
        deliveries: this.deliveries(call, await call.nextWithin(), errand),
        settle: (ids, verdict, reason = '') => call.send(settlement(ids, verdict, reason)),
      };
    });
  }

  private async *deliveries(
    call: Call<persistent.ReadReq>,
    first: Buffer[] | undefined,
    purpose: Purpose,
  ): AsyncGenerator<Delivery> {
    try {
      for (let batch = first; batch; batch = await call.next()) {
        for (const reply of batch.map(decodeReply)) {
          if (reply.kind === 'event') yield { read: reply.read, retryCount: reply.retryCount };
        }
      }
    } catch (error) {
      call.cancel();
      throw failureOf(error, this.cluster, call.link, purpose);
    }
  }
}

function about(verb: string, name: GroupName): Omit<Errand<unknown>, 'method'> {
  const { stream, group } = name;
  return { action: `${verb} the persistent subscription "${group}" on "${stream}"`, stream, group, wantsLeader: true };
}

function naming<
  Options extends
    | persistent.GetInfoReq.Options
    | persistent.DeleteReq.Options
    | persistent.ReplayParkedReq.Options
    | persistent.ReadReq.Options,
>(options: Options, { stream, group }: GroupName): Options {
  options.setGroupName(group);
  if (stream === ALL) options.setAll(new shared.Empty());
  else options.setStreamIdentifier(streamIdentifier(stream));
  return options;
}

function settlement(ids: readonly string[], verdict: Verdict, reason: string): persistent.ReadReq {
  if (verdict === 'ack') return new persistent.ReadReq().setAck(new persistent.ReadReq.Ack().setIdsList(ids.map(uuid)));
  return new persistent.ReadReq().setNack(
    new persistent.ReadReq.Nack().setIdsList(ids.map(uuid)).setAction(ACTIONS[verdict]).setReason(reason),
  );
}
