import { randomUUID } from 'node:crypto';
import timestamps from 'google-protobuf/google/protobuf/timestamp_pb.js';
import type { EventRead, EventSelection } from '../../../electron/events/store.ts';
import { assertNever, RiffleError } from '../../../shared/errors.ts';
import { ALL, type LogPosition, original, type ReadEvent } from '../../../shared/events.ts';
import type { Call } from './call.ts';
import { eventFrames, type UuidForm } from './event-frames.ts';
import { filterOf, identifierOf, startInAll, startInStream, streamOf, withPosition } from './fields.ts';
import { streams } from './messages.ts';
import { invalid, required } from './refusal.ts';
import type { Handler, Server } from './server.ts';

const { ReadReq, ReadResp } = streams;
const SEARCH_WINDOW = 32;

function selectionOf(options: streams.ReadReq.Options): EventSelection {
  const resolveLinks = options.getResolveLinks();
  const filter = filterOf(options.getFilter());
  const all = options.getAll();
  if (all) return { from: startInAll(all), filter, resolveLinks };
  if (filter) throw invalid('A filter applies to $all only.');
  const stream = required(options.getStream(), 'stream');
  return { stream: streamOf(stream.getStreamIdentifier()), from: startInStream(stream), resolveLinks };
}

function withoutPositions({ event, link }: ReadEvent): ReadEvent {
  const position = undefined;
  if (!event) return { link: { ...link, position } };
  return { event: { ...event, position }, link: link && { ...link, position } };
}

async function sendRead(
  call: Call,
  server: Server,
  request: EventRead,
  form: UuidForm,
  kept?: Buffer[],
): Promise<void> {
  const hidesPositions = request.stream !== undefined && !server.behaviour.positionsInStreams;
  const send = server.mishaps.interrupting(call, async (events) => {
    const frames = eventFrames(hidesPositions ? events.map(withoutPositions) : events, form);
    kept?.push(frames);
    server.eventsSent += events.length;
    await call.write(frames);
  });
  for await (const events of server.store.read(request, call.signal)) await send(events);
}

/** Clients that ask for it are also told where a stream ends. */
async function sendLastRevision(call: Call, { store }: Server, stream: string): Promise<void> {
  const newest = { stream, from: 'end', backwards: true, count: 1, resolveLinks: false } as const;
  for await (const [last] of store.read(newest, call.signal)) {
    if (last) await call.send(new ReadResp().setLastStreamPosition(String(original(last).revision)));
  }
}

async function sendSubscription(
  call: Call,
  server: Server,
  selection: EventSelection,
  form: UuidForm,
  checkpointEvery: number,
): Promise<void> {
  server.noteSubscription(call);
  const send = server.mishaps.interrupting(call, (events) => {
    server.eventsSent += events.length;
    return call.write(eventFrames(events, form));
  });
  let reached: bigint | LogPosition | undefined = typeof selection.from === 'string' ? undefined : selection.from;
  const now = (): timestamps.Timestamp => timestamps.Timestamp.fromDate(new Date());

  for await (const message of server.store.subscribe(selection, call.signal, checkpointEvery)) {
    switch (message.kind) {
      case 'confirmed':
        await call.send(
          new ReadResp().setConfirmation(new ReadResp.SubscriptionConfirmation().setSubscriptionId(randomUUID())),
        );
        await send([]);
        break;
      case 'events': {
        await send(message.events);
        const last = message.events.at(-1);
        if (last) reached = original(last)[selection.stream === undefined ? 'position' : 'revision'];
        break;
      }
      case 'checkpoint':
        reached = message.position;
        await call.send(
          new ReadResp().setCheckpoint(withPosition(new ReadResp.Checkpoint(), reached).setTimestamp(now())),
        );
        break;
      case 'caughtUp': {
        const caughtUp = new ReadResp.CaughtUp().setTimestamp(now());
        if (typeof reached === 'bigint') caughtUp.setStreamRevision(String(reached));
        else if (reached) caughtUp.setPosition(withPosition(new ReadResp.Position(), reached));
        await call.send(new ReadResp().setCaughtUp(caughtUp));
        break;
      }
      case 'fellBehind':
        // A server does not say so: it only catches up again.
        break;
      default:
        assertNever(message);
    }
  }
}

export const read: Handler = async (call, server, access) => {
  const bytes = await call.onlyMessage();
  const options = required(ReadReq.deserializeBinary(bytes).getOptions(), 'options');
  const selection = selectionOf(options);
  const form = required(options.getUuidOption(), 'UUID option').hasString() ? 'string' : 'structured';
  const backwards = options.getReadDirection() === ReadReq.Options.ReadDirection.BACKWARDS;
  const { stream } = selection;
  call.subject = { stream };
  await access.require('$r', stream ?? ALL);

  if (options.hasSubscription()) {
    if (backwards) throw invalid('A subscription cannot go backwards.');
    const filter = options.getFilter();
    const checkpointEvery = (filter?.getMax() || SEARCH_WINDOW) * (filter?.getCheckpointintervalmultiplier() || 1);
    return sendSubscription(call, server, selection, form, checkpointEvery);
  }
  if (!options.hasCount()) throw invalid('The request has neither a count nor a subscription.');

  const key = Buffer.from(bytes).toString('base64');
  const replay = server.replays.get(key);
  if (replay) {
    for (const frames of replay) await call.write(frames);
    return;
  }
  try {
    const count = Math.min(Number(options.getCount()), Number.MAX_SAFE_INTEGER);
    const kept = server.behaviour.replaysReads ? [] : undefined;
    await sendRead(call, server, { ...selection, backwards, count }, form, kept);
    if (kept) server.replays.set(key, kept);
    if (stream !== undefined && options.getControlOption()?.getCompatibility()) {
      await sendLastRevision(call, server, stream);
    }
  } catch (error) {
    if (stream === undefined || !(error instanceof RiffleError && error.code === 'UNKNOWN_STREAM')) throw error;
    await call.send(
      new ReadResp().setStreamNotFound(new ReadResp.StreamNotFound().setStreamIdentifier(identifierOf(stream))),
    );
  }
};
