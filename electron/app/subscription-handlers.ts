import type { subscriptionCalls } from '../../shared/calls/subscriptions.ts';
import { Consumers } from '../events/groups/consumers.ts';
import { eachWithLag, withLag } from '../events/groups/lag.ts';
import { parkedEvent, parkedPage } from '../events/groups/parked.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';
import { storeCalls } from './store-calls.ts';

export function subscriptionHandlers(services: Services): Pick<Handlers, keyof typeof subscriptionCalls> {
  const { window, connections, writes, notify } = services;
  const { look, write } = storeCalls(services);
  const consumers = new Consumers({
    events: (connectionId) => connections.events(connectionId),
    permit: (connectionId) => writes.permit(connectionId),
    notify,
  });
  // The Sandbox has no switch to go off with the page.
  window.webContents.on('did-navigate', () => consumers.stopAll());
  window.webContents.on('render-process-gone', () => consumers.stopAll());

  return {
    'subscriptions.list': ({ connectionId, stream, lag }) =>
      look(connectionId, async (store, signal) => {
        const groups = (await store.groups.list(signal)).filter((info) => info.stream === (stream ?? info.stream));
        return lag ? eachWithLag(store, groups, signal) : groups;
      }),
    'subscription.describe': ({ connectionId, ...name }) =>
      look(connectionId, async (store, signal) => withLag(store, await store.groups.info(name, signal), signal)),
    'subscription.create': ({ connectionId, settings, filter, ...name }) =>
      write(connectionId, ({ groups }, signal) => groups.create(name, settings, filter, signal)),
    'subscription.update': ({ connectionId, changes, ...name }) =>
      write(connectionId, async ({ groups }, signal) => {
        const { settings } = await groups.info(name, signal);
        await groups.update(name, { ...settings, ...changes }, signal);
      }),
    'subscription.delete': ({ connectionId, ...name }) =>
      write(connectionId, ({ groups }, signal) => groups.delete(name, signal)),
    'parked.page': ({ connectionId, from, ...name }) =>
      look(connectionId, (store, signal) => parkedPage(store, name, BigInt(from), signal)),
    'parked.event': ({ connectionId, revision, ...name }) =>
      look(connectionId, (store, signal) => parkedEvent(store, name, BigInt(revision), signal)),
    'parked.replay': ({ connectionId, through, ...name }) =>
      write(connectionId, ({ groups }, signal) =>
        groups.replayParked(name, through === undefined ? undefined : BigInt(through) + 1n, signal),
      ),
    'consumer.start': ({ consumerId, connectionId, bufferSize, ...name }) =>
      consumers.start(consumerId, connectionId, name, bufferSize),
    'consumer.stop': async ({ consumerId }) => consumers.stop(consumerId),
    'consumer.held': async ({ consumerId }) => consumers.held(consumerId),
    'consumer.event': async ({ consumerId, eventId }) => consumers.event(consumerId, eventId),
    'consumer.settle': async ({ consumerId, eventIds, verdict }) => consumers.settle(consumerId, eventIds, verdict),
  };
}
