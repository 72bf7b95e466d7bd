import type { EventFilter } from '../../../electron/events/store.ts';
import type { LogPosition } from '../../../shared/events.ts';
import { type persistent, shared, type streams } from './messages.ts';
import { invalid, required } from './refusal.ts';

/** As a revision or a position, it means the end, or that there is none. */
export const MAX_UINT64 = 2n ** 64n - 1n;

export function streamOf(identifier: shared.StreamIdentifier | undefined): string {
  const name = Buffer.from(required(identifier, 'stream').getStreamName_asU8()).toString();
  if (name === '') throw invalid('The name of the stream is empty.');
  return name;
}

export function identifierOf(stream: string): shared.StreamIdentifier {
  return new shared.StreamIdentifier().setStreamName(new TextEncoder().encode(stream));
}

/** From either of its forms. */
export function uuidOf(id: shared.UUID | undefined): string {
  const halves = id?.getStructured();
  if (!halves) {
    const text = required(id, 'id').getString().toLowerCase();
    if (!/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(text)) throw invalid(`"${text}" is not a UUID.`);
    return text;
  }
  return [halves.getMostSignificantBits(), halves.getLeastSignificantBits()]
    .map((half) => BigInt.asUintN(64, BigInt(half)).toString(16).padStart(16, '0'))
    .join('')
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

interface PositionMessage<Self> {
  setCommitPosition(value: string): Self;
  setPreparePosition(value: string): Self;
}

export function withPosition<Self extends PositionMessage<Self>>(message: Self, position: LogPosition): Self {
  return message.setCommitPosition(String(position.commit)).setPreparePosition(String(position.prepare));
}

export function startInStream(options: {
  hasStart(): boolean;
  hasEnd(): boolean;
  getRevision(): string;
}): 'start' | 'end' | bigint {
  if (options.hasStart()) return 'start';
  const revision = BigInt(options.getRevision());
  return options.hasEnd() || revision === MAX_UINT64 ? 'end' : revision;
}

export function startInAll(options: {
  hasEnd(): boolean;
  getPosition(): { getCommitPosition(): string; getPreparePosition(): string } | undefined;
}): 'start' | 'end' | LogPosition {
  const position = options.getPosition();
  if (!position) return options.hasEnd() ? 'end' : 'start';
  const commit = BigInt(position.getCommitPosition());
  return commit === MAX_UINT64 ? 'end' : { commit, prepare: BigInt(position.getPreparePosition()) };
}

export function filterOf(
  options: streams.ReadReq.Options.FilterOptions | persistent.CreateReq.AllOptions.FilterOptions | undefined,
): EventFilter | undefined {
  if (!options) return undefined;
  const on = options.hasEventType() ? 'type' : 'stream';
  const expression = required(options.getEventType() ?? options.getStreamIdentifier(), "filter's expression");
  const regex = expression.getRegex();
  return regex === '' ? { on, prefixes: expression.getPrefixList() } : { on, regex };
}
