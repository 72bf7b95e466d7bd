import type { adminCalls } from '../../shared/calls/admin.ts';
import type { Admin } from '../kafka/admin/admin.ts';
import type { WrittenStore } from '../sandbox/written-store.ts';
import { openSource, type SourceSettings } from '../sources/registry.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

async function openAdmin(settings: SourceSettings, written: WrittenStore): Promise<Admin> {
  if (settings.kind === 'kafka') return (await import('../kafka/admin/kafka-admin.ts')).createKafkaAdmin(settings);
  return (await import('../sandbox/admin.ts')).createSandboxAdmin(await openSource(settings, written), written);
}

export function adminHandlers({
  connections,
  writes,
  written,
  notify,
}: Pick<Services, 'connections' | 'writes' | 'written' | 'notify'>): Pick<Handlers, keyof typeof adminCalls> {
  /** Each is kept for its sockets and what it has counted. An edit gives a connection new settings, and so another. */
  const admins = new WeakMap<SourceSettings, Promise<Admin>>();

  function adminOf(connectionId: string): Promise<Admin> {
    const settings = connections.cluster(connectionId);
    const admin = admins.get(settings) ?? openAdmin(settings, written);
    admins.set(settings, admin);
    return admin;
  }

  async function write(
    connectionId: string,
    change: (admin: Admin, permit?: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const permit = writes.permit(connectionId);
    await change(await adminOf(connectionId), permit);
  }

  const changeTopics: typeof write = (connectionId, change) =>
    write(connectionId, (admin, permit) =>
      // Also after a failure: a change whose reply was lost has still been made.
      change(admin, permit).finally(() => notify('connection.topicsChanged', { connectionId })),
    );

  return {
    'topic.partitions': async ({ connectionId, topic }) => (await adminOf(connectionId)).partitions(topic),
    'topic.configuration': async ({ connectionId, topic }) => (await adminOf(connectionId)).configuration(topic),
    'topic.create': ({ connectionId, ...topic }) =>
      changeTopics(connectionId, (admin, permit) => admin.createTopic(topic, permit)),
    'topic.delete': ({ connectionId, topic }) =>
      changeTopics(connectionId, (admin, permit) => admin.deleteTopic(topic, permit)),
    'groups.list': async ({ connectionId }) => (await adminOf(connectionId)).listGroups(),
    'groups.summarize': async ({ connectionId, topic }) => (await adminOf(connectionId)).summarizeGroups(topic),
    'group.describe': async ({ connectionId, group }) => (await adminOf(connectionId)).describeGroup(group),
    'group.previewReset': async ({ connectionId, ...request }) => (await adminOf(connectionId)).previewReset(request),
    'group.reset': ({ connectionId, group, changes }) =>
      write(connectionId, (admin, permit) => admin.reset(group, changes, permit)),
  };
}
