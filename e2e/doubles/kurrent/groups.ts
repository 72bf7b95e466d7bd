import type { GroupConsumer } from '../../../electron/events/store.ts';
import { ALL } from '../../../shared/events.ts';
import type { GroupName, Verdict } from '../../../shared/subscription-groups.ts';
import type { Call } from './call.ts';
import { eventFrames } from './event-frames.ts';
import { filterOf, streamOf, uuidOf } from './fields.ts';
import { infoMessage, type Naming, nameOf, settingsOf } from './group-messages.ts';
import { persistent, shared } from './messages.ts';
import { groupRefusal, refusalOf, required } from './refusal.ts';
import type { Handler } from './server.ts';

const { ReadReq, ReadResp } = persistent;
/** By the number of a nack's action. STOP stops nothing, and only releases the event. */
const VERDICTS: readonly Verdict[] = ['retry', 'park', 'retry', 'skip', 'skip'];

interface RequestClass<Options> {
  deserializeBinary(bytes: Uint8Array): { getOptions(): Options | undefined };
}

async function ask<Options extends Naming>(call: Call, Request: RequestClass<Options>): Promise<[GroupName, Options]> {
  const options = required(Request.deserializeBinary(await call.onlyMessage()).getOptions(), 'options');
  const name = nameOf(options);
  call.subject = name;
  return [name, options];
}

/** For the calls that change groups, which are for operators and answer with no fields. */
function managing(change: (...context: Parameters<Handler>) => Promise<void>): Handler {
  return async (call, server, access) => {
    access.requireRole('$ops');
    await change(call, server, access);
    await call.send(new shared.Empty());
  };
}

const create = managing(async (call, { store }) => {
  const [name, options] = await ask(call, persistent.CreateReq);
  await store.groups.create(name, settingsOf(options), filterOf(options.getAll()?.getFilter()), call.signal);
});

const update = managing(async (call, { store }) => {
  const [name, options] = await ask(call, persistent.UpdateReq);
  await store.groups.update(name, settingsOf(options), call.signal);
});

const remove = managing(async (call, { store }) => {
  const [name] = await ask(call, persistent.DeleteReq);
  await store.groups.delete(name, call.signal);
});

const replayParked = managing(async (call, { store }) => {
  const [name, options] = await ask(call, persistent.ReplayParkedReq);
  await store.groups.replayParked(name, options.hasStopAt() ? BigInt(options.getStopAt()) : undefined, call.signal);
});

const restartSubsystem = managing(async (_, { store }) => store.groups.restart());

const getInfo: Handler = async (call, { store }, access) => {
  access.requireRole(ALL);
  const [name] = await ask(call, persistent.GetInfoReq);
  const info = await store.groups.info(name, call.signal);
  await call.send(new persistent.GetInfoResp().setSubscriptionInfo(infoMessage(info)));
};

const list: Handler = async (call, { store }, access) => {
  access.requireRole(ALL);
  const options = required(persistent.ListReq.deserializeBinary(await call.onlyMessage()).getOptions(), 'options');
  const only = options.getListForStream();
  let groups = await store.groups.list(call.signal);
  if (only) {
    const stream = only.hasAll() ? ALL : streamOf(only.getStream());
    groups = groups.filter((group) => group.stream === stream);
    if (groups.length === 0) throw groupRefusal('persistent-subscription-does-not-exist', { stream, group: '' });
  }
  await call.send(new persistent.ListResp().setSubscriptionsList(groups.map(infoMessage)));
};

async function settleAll(messages: AsyncIterable<Uint8Array>, consumer: GroupConsumer): Promise<void> {
  for await (const bytes of messages) {
    const message = ReadReq.deserializeBinary(bytes);
    const nack = message.getNack();
    const ids = required(nack ?? message.getAck(), 'ack or nack')
      .getIdsList()
      .map(uuidOf);
    consumer.settle(ids, nack ? required(VERDICTS[nack.getAction()], 'known action') : 'ack', nack?.getReason());
  }
}

const consume: Handler = async (call, server, access) => {
  const messages = call.messages();
  const first = await messages.next();
  const options = required(first.done ? undefined : ReadReq.deserializeBinary(first.value).getOptions(), 'options');
  const name = nameOf(options);
  const form = options.getUuidOption()?.hasString() ? 'string' : 'structured';
  call.subject = name;
  await access.require('$r', name.stream);

  const { remoteAddress, remotePort } = call.request.socket;
  const consumer = await server.store.groups.consume(name, options.getBufferSize(), call.signal, {
    name: call.header('connection-name') ?? '',
    from: `${remoteAddress}:${remotePort}`,
    username: access.username,
  });
  server.noteSubscription(call);
  settleAll(messages, consumer).catch((error: unknown) => call.end(refusalOf(error, name)));

  const confirmation = new ReadResp.SubscriptionConfirmation().setSubscriptionId(`${name.stream}::${name.group}`);
  await call.send(new ReadResp().setSubscriptionConfirmation(confirmation));
  const send = server.mishaps.interrupting(call, (events, retryCount: number) => {
    server.eventsSent += events.length;
    return call.write(eventFrames(events, form, retryCount));
  });
  await send([], 0);
  for await (const { read, retryCount } of consumer.deliveries) await send([read], retryCount);
};

export const GROUP_METHODS: Readonly<Record<string, Handler>> = {
  Create: create,
  Update: update,
  Delete: remove,
  Read: consume,
  GetInfo: getInfo,
  ReplayParked: replayParked,
  List: list,
  RestartSubsystem: restartSubsystem,
};
