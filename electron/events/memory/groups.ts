import { RiffleError } from '../../../shared/errors.ts';
import type { GroupInfo, GroupName, GroupSettings } from '../../../shared/subscription-groups.ts';
import type { EventFilter, GroupConsumer, SubscriptionGroups } from '../store.ts';
import { Consumer, type ConsumerIdentity } from './consumer.ts';
import { Group, type GroupHost } from './group.ts';
import { Refusal } from './refusal.ts';

const RIFFLE: ConsumerIdentity = { name: 'Riffle', from: 'this app', username: '' };

function keyOf({ stream, group }: GroupName): string {
  return JSON.stringify([stream, group]);
}

function dropped({ group }: GroupName, cause: string): Refusal {
  return new Refusal('groupDropped', `The group "${group}" was ${cause}, which ends its consumers.`);
}

export class MemoryGroups implements SubscriptionGroups {
  private readonly host: GroupHost;
  private readonly groups = new Map<string, Group>();
  private readonly replaying = new Set<Group>();

  constructor(host: GroupHost) {
    this.host = host;
  }

  async list(signal: AbortSignal): Promise<readonly GroupInfo[]> {
    signal.throwIfAborted();
    return Array.from(this.groups.values(), (group) => group.info());
  }

  async info(name: GroupName, signal: AbortSignal): Promise<GroupInfo> {
    return this.find(name, signal).info();
  }

  async create(
    name: GroupName,
    settings: GroupSettings,
    filter: EventFilter | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    signal.throwIfAborted();
    if (this.groups.has(keyOf(name))) {
      const message = `"${name.stream}" has a group "${name.group}" already.`;
      throw new Refusal('groupExists', message, 'Choose another name, or change that group.');
    }
    this.groups.set(keyOf(name), new Group(this.host, name, settings, filter));
  }

  async update(name: GroupName, settings: GroupSettings, signal: AbortSignal): Promise<void> {
    const group = this.find(name, signal);
    this.groups.set(keyOf(name), group.updated(settings));
    group.dropConsumers(dropped(name, 'updated'));
  }

  async delete(name: GroupName, signal: AbortSignal): Promise<void> {
    const group = this.find(name, signal);
    this.groups.delete(keyOf(name));
    group.dropConsumers(dropped(name, 'deleted'));
    group.discardParked();
  }

  async replayParked(name: GroupName, stopAt: bigint | undefined, signal: AbortSignal): Promise<void> {
    const group = this.find(name, signal);
    if (this.replaying.has(group)) {
      throw new Refusal('replaying', `The group "${name.group}" is replaying already.`, 'Try again in a moment.');
    }
    this.replaying.add(group);
    queueMicrotask(() => this.replaying.delete(group));
    group.replay(stopAt);
  }

  async consume(name: GroupName, bufferSize: number, signal: AbortSignal, identity = RIFFLE): Promise<GroupConsumer> {
    const group = this.find(name, signal);
    const consumer = new Consumer(identity, bufferSize);
    group.join(consumer);
    signal.addEventListener('abort', () => group.leave(consumer), { once: true });
    return {
      deliveries: consumer.deliveries(signal),
      settle: (ids, verdict, reason) => group.settle(consumer, ids, verdict, reason),
    };
  }

  /** Hands out new events, and acts on timeouts that have passed by the store's clock. */
  advance(): void {
    for (const group of this.groups.values()) group.advance();
  }

  /** As when a server restarts: consumers are dropped, and each group goes back to its checkpoint. */
  restart(): void {
    for (const [key, group] of this.groups) {
      this.groups.set(key, group.updated());
      group.dropConsumers(dropped(group.name, 'stopped'));
    }
  }

  private find(name: GroupName, signal: AbortSignal): Group {
    signal.throwIfAborted();
    const group = this.groups.get(keyOf(name));
    if (group) return group;
    throw new RiffleError('UNKNOWN_GROUP', `"${name.stream}" has no group "${name.group}".`, {
      hint: 'It may have been deleted. Refresh the list.',
    });
  }
}
