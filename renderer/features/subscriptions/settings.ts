import { MAX_SETTING } from '../../../shared/calls/subscriptions.ts';
import { ALL, type LogPosition, parsePosition, parseRevision, printPosition } from '../../../shared/events.ts';
import type { GroupSettings } from '../../../shared/subscription-groups.ts';
import { groupDigits } from '../../../shared/wording.ts';

export type Setting = keyof GroupSettings;

export const SETTINGS: Readonly<Record<Setting, { readonly label: string; readonly help: string }>> = {
  startFrom: { label: 'Start from', help: 'Inclusive. Ignored once there is a checkpoint.' },
  strategy: { label: 'Strategy', help: 'How events are shared among consumers.' },
  messageTimeoutMs: { label: 'Message timeout (ms)', help: 'An event unsettled this long is retried.' },
  maxRetryCount: { label: 'Max retries', help: 'After these, an event is parked.' },
  maxSubscribers: { label: 'Max consumers', help: '0 for no limit.' },
  checkpointAfterMs: { label: 'Checkpoint after (ms)', help: 'The time between checkpoints.' },
  checkpointLowerBound: { label: 'Checkpoint lower bound', help: 'The fewest events that earn a checkpoint.' },
  checkpointUpperBound: { label: 'Checkpoint upper bound', help: 'This many events force a checkpoint.' },
  liveBufferSize: { label: 'Live buffer size', help: 'New events that the server keeps in memory.' },
  historyBufferSize: { label: 'History buffer size', help: 'Events that it reads ahead while behind.' },
  readBatchSize: { label: 'Read batch size', help: 'Events in each of those reads.' },
  resolveLinks: { label: 'Resolve links', help: 'Deliver the events that links point to, as a $ce- stream needs.' },
  extraStatistics: { label: 'Extra statistics', help: 'Have the server time each consumer.' },
};

export const AMOUNTS = [
  'messageTimeoutMs',
  'maxRetryCount',
  'maxSubscribers',
  'checkpointAfterMs',
  'checkpointLowerBound',
  'checkpointUpperBound',
  'liveBufferSize',
  'historyBufferSize',
  'readBatchSize',
] as const;

/** Only what the user has touched, as typed. */
export type Edits = Partial<
  Record<(typeof AMOUNTS)[number] | 'startFrom', string> &
    Pick<GroupSettings, 'strategy' | 'resolveLinks' | 'extraStatistics'>
>;

export interface ReadEdits {
  /** The edits that are valid, and differ from the settings. */
  readonly changes: Partial<GroupSettings>;
  readonly problems: Partial<Record<Setting, string>>;
}

export function placeText(place: string | bigint | LogPosition): string {
  return typeof place === 'object' ? printPosition(place) : String(place);
}

function readStart(text: string, stream: string): GroupSettings['startFrom'] | undefined {
  if (text === 'start' || text === 'end') return text;
  return stream === ALL ? parsePosition(text) : parseRevision(text);
}

export function readEdits(settings: GroupSettings, edits: Edits, stream: string): ReadEdits {
  const changes: Partial<Record<Setting, unknown>> = {};
  const problems: ReadEdits['problems'] = {};
  for (const name of ['strategy', 'resolveLinks', 'extraStatistics'] as const)
    if (edits[name] !== undefined && edits[name] !== settings[name]) changes[name] = edits[name];

  for (const name of AMOUNTS) {
    const text = edits[name]?.trim();
    if (text === undefined || text === String(settings[name])) continue;
    const least = name.endsWith('Size') ? 1 : 0;
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= MAX_SETTING) changes[name] = Number(text);
    else problems[name] = `Enter a whole number from ${least} to ${groupDigits(MAX_SETTING)}.`;
  }

  if (edits.startFrom !== undefined && edits.startFrom !== placeText(settings.startFrom)) {
    const start = readStart(edits.startFrom, stream);
    if (start !== undefined) changes.startFrom = start;
    else
      problems.startFrom =
        stream === ALL ? 'Enter a position, such as C:1024/P:1024.' : 'Enter a revision, such as 42.';
  }

  const after = { ...settings, ...changes } as GroupSettings;
  if (after.readBatchSize >= after.historyBufferSize)
    problems.readBatchSize ??= 'It must be below the history buffer size.';
  return { changes: changes as Partial<GroupSettings>, problems };
}
