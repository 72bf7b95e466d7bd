import { ALL } from '../../../shared/events.ts';
import type { GroupInfo, GroupName, GroupSettings } from '../../../shared/subscription-groups.ts';
import { MAX_UINT64, startInAll, startInStream, streamOf } from './fields.ts';
import { persistent, type shared } from './messages.ts';
import { required } from './refusal.ts';

const { SubscriptionInfo } = persistent;
const STRATEGIES = ['DispatchToSingle', 'RoundRobin', 'Pinned'];
const TICKS_PER_MILLI = 10_000;

export interface Naming {
  hasAll(): boolean;
  getGroupName(): string;
  getStreamIdentifier(): shared.StreamIdentifier | undefined;
  getStream?(): { getStreamIdentifier(): shared.StreamIdentifier | undefined } | undefined;
}

export function nameOf(options: Naming): GroupName {
  const stream = options.hasAll() ? ALL : streamOf((options.getStream?.() ?? options).getStreamIdentifier());
  return { stream, group: options.getGroupName() };
}

type Options = persistent.CreateReq.Options | persistent.UpdateReq.Options;

function startOf(options: Options, olderRevision: bigint): GroupSettings['startFrom'] {
  const all = options.getAll();
  if (all) return startInAll(all);
  const stream = options.getStream();
  if (stream) return startInStream(stream);
  if (olderRevision === 0n) return 'start';
  return olderRevision === MAX_UINT64 ? 'end' : olderRevision;
}

export function settingsOf(options: Options): GroupSettings {
  const settings = required(options.getSettings(), 'settings');
  const named = 'getConsumerStrategy' in settings ? settings.getConsumerStrategy() : '';
  return {
    startFrom: startOf(options, BigInt(settings.getRevision())),
    resolveLinks: settings.getResolveLinks(),
    extraStatistics: settings.getExtraStatistics(),
    messageTimeoutMs: settings.getMessageTimeoutMs() || Number(settings.getMessageTimeoutTicks()) / TICKS_PER_MILLI,
    maxRetryCount: settings.getMaxRetryCount(),
    checkpointAfterMs: settings.getCheckpointAfterMs() || Number(settings.getCheckpointAfterTicks()) / TICKS_PER_MILLI,
    checkpointLowerBound: settings.getMinCheckpointCount(),
    checkpointUpperBound: settings.getMaxCheckpointCount(),
    liveBufferSize: settings.getLiveBufferSize(),
    historyBufferSize: settings.getHistoryBufferSize(),
    readBatchSize: settings.getReadBatchSize(),
    maxSubscribers: settings.getMaxSubscriberCount(),
    strategy: named || required(STRATEGIES[settings.getNamedConsumerStrategy()], 'known strategy'),
  };
}

function placeText(place: GroupSettings['startFrom'] | undefined, stream: string): string {
  if (typeof place === 'object') return `C:${place.commit}/P:${place.prepare}`;
  if (typeof place !== 'string') return String(place ?? '');
  const number = place === 'start' ? 0n : -1n;
  return placeText(stream === ALL ? { commit: number, prepare: number } : number, stream);
}

export function infoMessage(info: GroupInfo): persistent.SubscriptionInfo {
  const { stream, settings } = info;
  const connections = info.consumers.map(({ name, from, username, inFlight, availableSlots }) =>
    new SubscriptionInfo.ConnectionInfo()
      .setConnectionName(name)
      .setFrom(from)
      .setUsername(username)
      .setInFlightMessages(inFlight)
      .setAvailableSlots(availableSlots),
  );
  return new SubscriptionInfo()
    .setEventSource(stream)
    .setGroupName(info.group)
    .setStatus(info.status)
    .setConnectionsList(connections)
    .setLastCheckpointedEventPosition(placeText(info.checkpoint, stream))
    .setLastKnownEventPosition(placeText(info.lastKnown, stream))
    .setTotalInFlightMessages(info.inFlight)
    .setOutstandingMessagesCount(info.inFlight)
    .setRetryBufferCount(info.awaitingRetry)
    .setParkedMessageCount(String(info.parked))
    .setStartFrom(placeText(settings.startFrom, stream))
    .setResolveLinkTos(settings.resolveLinks)
    .setExtraStatistics(settings.extraStatistics)
    .setMessageTimeoutMilliseconds(settings.messageTimeoutMs)
    .setMaxRetryCount(settings.maxRetryCount)
    .setCheckPointAfterMilliseconds(settings.checkpointAfterMs)
    .setMinCheckPointCount(settings.checkpointLowerBound)
    .setMaxCheckPointCount(settings.checkpointUpperBound)
    .setLiveBufferSize(settings.liveBufferSize)
    .setBufferSize(settings.historyBufferSize)
    .setReadBatchSize(settings.readBatchSize)
    .setMaxSubscriberCount(settings.maxSubscribers)
    .setNamedConsumerStrategy(settings.strategy);
}
