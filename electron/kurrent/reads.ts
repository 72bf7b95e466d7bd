import { StreamsService } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/streams_grpc_pb.js';
import { ALL, type ReadEvent } from '../../shared/events.ts';
import type { EventRead, EventSelection, SubscriptionMessage } from '../events/store.ts';
import { pause, scoped } from '../system/signals.ts';
import { Call } from './call.ts';
import { failureOf, start } from './caller.ts';
import type { Cluster } from './cluster.ts';
import { decodeReply } from './decode.ts';
import { atEdge, streamIdentifier, uint64, withFilter, withPosition } from './fields.ts';
import { shared, streams } from './messages.ts';
import { Refusal, unknownStream } from './refusals.ts';

const { Options } = streams.ReadReq;
const EVERY_EVENT = Number.MAX_SAFE_INTEGER;
const SEARCH_CHECK_MILLIS = 2_000;

type Next = (call: Call<streams.ReadReq>, isFirst: boolean) => Promise<Buffer[] | undefined>;

export async function* read(
  cluster: Cluster,
  request: EventRead,
  signal: AbortSignal,
): AsyncGenerator<readonly ReadEvent[]> {
  const isSearch = request.stream === undefined && request.filter !== undefined;
  const next: Next = (call) => (isSearch ? nextMatches(cluster, call, signal) : call.nextWithin());
  for await (const message of messages(cluster, request, readOptions(request), next, signal)) {
    if (message.kind === 'events') yield message.events;
  }
}

export function subscribe(
  cluster: Cluster,
  selection: EventSelection,
  signal: AbortSignal,
): AsyncGenerator<SubscriptionMessage> {
  const options = selecting(selection).setSubscription(new Options.SubscriptionOptions());
  return messages(cluster, selection, options, (call, isFirst) => (isFirst ? call.nextWithin() : call.next()), signal);
}

async function* messages(
  cluster: Cluster,
  { stream = ALL }: EventSelection,
  options: streams.ReadReq.Options,
  next: Next,
  signal: AbortSignal,
): AsyncGenerator<SubscriptionMessage> {
  const errand = { method: StreamsService.read, action: `read "${stream}"`, stream };
  const { call, first } = await start(cluster, errand, signal, async (call) => ({
    call,
    first: await next(call.sendAll([new streams.ReadReq().setOptions(options)]), true),
  }));
  try {
    for (let batch = first; batch; batch = await next(call, false)) {
      let events: ReadEvent[] = [];
      for (const bytes of batch) {
        const reply = decodeReply(bytes);
        if (reply.kind === 'event') events.push(reply.read);
        else if (reply.kind === 'notFound') throw unknownStream(stream);
        else if (reply.kind !== 'other') {
          if (events.length > 0) yield { kind: 'events', events };
          events = [];
          yield reply.kind === 'checkpoint' ? reply : { kind: reply.kind };
          signal.throwIfAborted();
        }
      }
      if (events.length > 0) yield { kind: 'events', events };
    }
  } catch (error) {
    throw failureOf(error, cluster, call.link, errand);
  } finally {
    call.cancel();
  }
}

/** A filtered read may rightly be silent for long, so meanwhile the node must show that it can still read. */
function nextMatches(
  cluster: Cluster,
  call: Call<streams.ReadReq>,
  signal: AbortSignal,
): Promise<Buffer[] | undefined> {
  const watch = async (waiting: AbortSignal): Promise<Buffer[] | undefined> => {
    for (;;) {
      await pause(SEARCH_CHECK_MILLIS, waiting);
      // A connection that has been given up takes no new call, and its keep-alives go on.
      if (!call.link.isUp) continue;
      const probe = new Call(call.link, StreamsService.read, cluster.headers(), waiting).sendAll([newestOfAll()]);
      await probe
        .nextWithin()
        .catch((error: unknown) => {
          if (!(error instanceof Refusal)) throw error;
        })
        .finally(probe.cancel);
    }
  };
  return scoped([signal], (waiting) => Promise.race([call.next(), watch(waiting)]));
}

/** The least that shows a node to be able to read. */
export function newestOfAll(): streams.ReadReq {
  return new streams.ReadReq().setOptions(readOptions({ from: 'end', backwards: true, count: 1, resolveLinks: false }));
}

function readOptions(request: EventRead): streams.ReadReq.Options {
  return selecting(request)
    .setReadDirection(request.backwards ? Options.ReadDirection.BACKWARDS : Options.ReadDirection.FORWARDS)
    .setCount(uint64(BigInt(Math.min(request.count ?? EVERY_EVENT, EVERY_EVENT))));
}

function selecting(selection: EventSelection): streams.ReadReq.Options {
  const options = new Options()
    .setResolveLinks(selection.resolveLinks)
    .setUuidOption(new Options.UUIDOption().setString(new shared.Empty()))
    .setNoFilter(new shared.Empty());
  if (selection.stream !== undefined) {
    const { stream, from } = selection;
    const place = new Options.StreamOptions().setStreamIdentifier(streamIdentifier(stream));
    return options.setStream(typeof from === 'string' ? atEdge(place, from) : place.setRevision(uint64(from)));
  }
  const { from, filter } = selection;
  const place = new Options.AllOptions();
  if (filter)
    options.setFilter(withFilter(new Options.FilterOptions(), new Options.FilterOptions.Expression(), filter));
  return options.setAll(
    typeof from === 'string' ? atEdge(place, from) : place.setPosition(withPosition(new Options.Position(), from)),
  );
}
