import { RiffleError } from '../../shared/errors.ts';
import { ALL, type LogPosition } from '../../shared/events.ts';
import type { GroupInfo, GroupName, GroupSettings } from '../../shared/subscription-groups.ts';
import type { EventFilter } from '../events/store.ts';
import { atEdge, streamIdentifier, uint64, withFilter, withPosition } from './fields.ts';
import { persistent, shared } from './messages.ts';

const STRATEGIES = new Map([
  ['DispatchToSingle', persistent.CreateReq.ConsumerStrategy.DISPATCHTOSINGLE],
  ['RoundRobin', persistent.CreateReq.ConsumerStrategy.ROUNDROBIN],
  ['Pinned', persistent.CreateReq.ConsumerStrategy.PINNED],
]);
const END_OF_STREAM = 2n ** 64n - 1n;

export function createRequest(
  name: GroupName,
  settings: GroupSettings,
  filter: EventFilter | undefined,
): persistent.CreateReq {
  const fields = withSettings(new persistent.CreateReq.Settings(), settings).setConsumerStrategy(settings.strategy);
  const options = new persistent.CreateReq.Options().setGroupName(name.group).setSettings(fields);
  if (name.stream !== ALL) {
    options.setStream(startingInStream(new persistent.CreateReq.StreamOptions(), options, name, settings));
  } else {
    const all = startingInAll(new persistent.CreateReq.AllOptions(), new persistent.CreateReq.Position(), settings);
    const { FilterOptions } = persistent.CreateReq.AllOptions;
    if (filter) all.setFilter(withFilter(new FilterOptions(), new FilterOptions.Expression(), filter));
    else all.setNoFilter(new shared.Empty());
    options.setAll(all);
  }
  return new persistent.CreateReq().setOptions(options);
}

export function updateRequest(name: GroupName, settings: GroupSettings): persistent.UpdateReq {
  if (!STRATEGIES.has(settings.strategy)) {
    throw new RiffleError('UNSUPPORTED', `KurrentDB cannot keep the strategy ${settings.strategy} through an update.`, {
      hint: 'Choose another strategy, or delete the subscription and create it again.',
    });
  }
  const fields = withSettings(new persistent.UpdateReq.Settings(), settings);
  const options = new persistent.UpdateReq.Options().setGroupName(name.group).setSettings(fields);
  if (name.stream !== ALL)
    options.setStream(startingInStream(new persistent.UpdateReq.StreamOptions(), options, name, settings));
  else
    options.setAll(startingInAll(new persistent.UpdateReq.AllOptions(), new persistent.UpdateReq.Position(), settings));
  return new persistent.UpdateReq().setOptions(options);
}

function withSettings<Fields extends persistent.CreateReq.Settings | persistent.UpdateReq.Settings>(
  fields: Fields,
  settings: GroupSettings,
): Fields {
  fields.setResolveLinks(settings.resolveLinks);
  fields.setExtraStatistics(settings.extraStatistics);
  fields.setMessageTimeoutMs(settings.messageTimeoutMs);
  fields.setMaxRetryCount(settings.maxRetryCount);
  fields.setCheckpointAfterMs(settings.checkpointAfterMs);
  fields.setMinCheckpointCount(settings.checkpointLowerBound);
  fields.setMaxCheckpointCount(settings.checkpointUpperBound);
  fields.setLiveBufferSize(settings.liveBufferSize);
  fields.setHistoryBufferSize(settings.historyBufferSize);
  fields.setReadBatchSize(settings.readBatchSize);
  fields.setMaxSubscriberCount(settings.maxSubscribers);
  // Both requests number the strategies alike.
  fields.setNamedConsumerStrategy((STRATEGIES.get(settings.strategy) ?? 0) as number);
  return fields;
}

/** The protocol has two places for a stream and its start, and the official clients fill in both. */
function startingInStream<Place extends persistent.CreateReq.StreamOptions | persistent.UpdateReq.StreamOptions>(
  place: Place,
  options: persistent.CreateReq.Options | persistent.UpdateReq.Options,
  { stream }: GroupName,
  { startFrom }: GroupSettings,
): Place {
  if (typeof startFrom === 'object') throw wrongStart('A subscription to a stream starts at a revision.');
  const revision = typeof startFrom === 'bigint' ? startFrom : { start: 0n, end: END_OF_STREAM }[startFrom];
  options.setStreamIdentifier(streamIdentifier(stream));
  options.getSettings()?.setRevision(uint64(revision));
  place.setStreamIdentifier(streamIdentifier(stream));
  if (typeof startFrom === 'bigint') place.setRevision(uint64(startFrom));
  else atEdge(place, startFrom);
  return place;
}

function startingInAll<Place extends persistent.CreateReq.AllOptions | persistent.UpdateReq.AllOptions>(
  place: Place,
  position: persistent.CreateReq.Position | persistent.UpdateReq.Position,
  { startFrom }: GroupSettings,
): Place {
  if (typeof startFrom === 'bigint') throw wrongStart('A subscription to $all starts at a position.');
  if (typeof startFrom === 'object') place.setPosition(withPosition(position, startFrom));
  else atEdge(place, startFrom);
  return place;
}

function wrongStart(message: string): RiffleError {
  return new RiffleError('INVALID_RANGE', message, { hint: 'Give one, or choose the start or the end.' });
}

export function groupInfo(info: persistent.SubscriptionInfo): GroupInfo {
  return {
    stream: info.getEventSource(),
    group: info.getGroupName(),
    status: info.getStatus(),
    settings: {
      startFrom: /^(0|C:0\/P:0)$/.test(info.getStartFrom()) ? 'start' : (placeOf(info.getStartFrom()) ?? 'end'),
      resolveLinks: info.getResolveLinkTos(),
      extraStatistics: info.getExtraStatistics(),
      messageTimeoutMs: info.getMessageTimeoutMilliseconds(),
      maxRetryCount: info.getMaxRetryCount(),
      checkpointAfterMs: info.getCheckPointAfterMilliseconds(),
      checkpointLowerBound: info.getMinCheckPointCount(),
      checkpointUpperBound: info.getMaxCheckPointCount(),
      liveBufferSize: info.getLiveBufferSize(),
      historyBufferSize: info.getBufferSize(),
      readBatchSize: info.getReadBatchSize(),
      maxSubscribers: info.getMaxSubscriberCount(),
      strategy: info.getNamedConsumerStrategy(),
    },
    lastKnown: placeOf(info.getLastKnownEventPosition()),
    checkpoint: placeOf(info.getLastCheckpointedEventPosition()),
    inFlight: info.getTotalInFlightMessages(),
    awaitingRetry: info.getRetryBufferCount(),
    parked: Number(info.getParkedMessageCount()),
    consumers: info.getConnectionsList().map((consumer) => ({
      name: consumer.getConnectionName(),
      from: consumer.getFrom(),
      username: consumer.getUsername(),
      inFlight: consumer.getInFlightMessages(),
      availableSlots: consumer.getAvailableSlots(),
    })),
  };
}

/** The end is written with -1, and no place at all as an empty text. */
function placeOf(text: string): bigint | LogPosition | undefined {
  if (/^\d+$/.test(text)) return BigInt(text);
  const [, commit, prepare] = /^C:(\d+)\/P:(\d+)$/.exec(text) ?? [];
  return commit && prepare ? { commit: BigInt(commit), prepare: BigInt(prepare) } : undefined;
}
