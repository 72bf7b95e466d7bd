import { isUtf8 } from 'node:buffer';
import { RiffleError } from '../../shared/errors.ts';
import type { LogPosition, ReadEvent, StoredEvent } from '../../shared/events.ts';
import { BinaryReader, joinUnsigned } from '../serdes/binary/reader.ts';
import { DELIMITED, readTag, stepOver, VARINT } from '../serdes/protobuf/wire.ts';
import { Undecodable } from '../serdes/undecodable.ts';

// Events are decoded here and not by the generated classes, which take several times as long as all the rest of a read.

export type Reply =
  | { readonly kind: 'event'; readonly read: ReadEvent; readonly retryCount: number }
  | { readonly kind: 'checkpoint'; readonly position: LogPosition }
  | { readonly kind: 'confirmed' | 'notFound' | 'caughtUp' | 'fellBehind' | 'other' };

const message = (field: number): number => field * 8 + DELIMITED;
const number = (field: number): number => field * 8 + VARINT;

const SIGNALS = new Map<number, Reply>([
  [message(2), { kind: 'confirmed' }],
  [message(4), { kind: 'notFound' }],
  [message(8), { kind: 'caughtUp' }],
  [message(9), { kind: 'fellBehind' }],
]);
export const NO_POSITION = 2n ** 64n - 1n;
const NO_BYTES = new Uint8Array(0);
const TICKS_DIGITS_PER_MILLI = 4;

const input = new BinaryReader();

/** Reads a `ReadResp`: that of the streams, or that of persistent subscriptions, whose fields have the same numbers. */
export function decodeReply(bytes: Buffer): Reply {
  input.bytes = bytes;
  input.position = 0;
  input.end = bytes.length;
  try {
    while (input.position < input.end) {
      const tag = readTag(input);
      if (tag === message(1)) return nested(readEvent);
      if (tag === message(3)) return { kind: 'checkpoint', position: nested(position) };
      const signal = SIGNALS.get(tag);
      if (signal) return signal;
      stepOver(input, tag);
    }
    return { kind: 'other' };
  } catch (error) {
    if (!(error instanceof Undecodable)) throw error;
    throw new RiffleError('KURRENT', `The server sent a message that cannot be read. ${error.cause}`, {
      hint: 'Check that it is KurrentDB, and any proxy on the way.',
    });
  }
}

/** Steps over a delimited value, and gives where it starts. */
function delimited(): number {
  return stepOver(input, DELIMITED);
}

function nested<Value>(read: () => Value): Value {
  const outerEnd = input.end;
  const start = delimited();
  input.end = input.position;
  input.position = start;
  const value = read();
  input.position = input.end;
  input.end = outerEnd;
  return value;
}

function uint64(): bigint {
  return BigInt(joinUnsigned(input.varint(), input.high));
}

function text(): string {
  const start = delimited();
  const decoded = input.bytes.toString('utf8', start, input.position);
  if (decoded.includes('\ufffd') && !isUtf8(input.bytes.subarray(start, input.position)))
    throw new Undecodable('A name in it is not UTF-8.');
  return decoded;
}

/** A copy: a view would take Node's shared pool, and whatever else is in it, along to another process. */
function ownBytes(): Uint8Array {
  const start = delimited();
  return new Uint8Array(input.bytes.subarray(start, input.position));
}

function position(): LogPosition {
  let commit = 0n;
  let prepare = 0n;
  while (input.position < input.end) {
    const tag = readTag(input);
    if (tag === number(1)) commit = uint64();
    else if (tag === number(2)) prepare = uint64();
    else stepOver(input, tag);
  }
  return { commit, prepare };
}

function readEvent(): Reply {
  let event: StoredEvent | undefined;
  let link: StoredEvent | undefined;
  let retryCount = 0;
  while (input.position < input.end) {
    const tag = readTag(input);
    if (tag === message(1)) event = nested(storedEvent);
    else if (tag === message(2)) link = nested(storedEvent);
    else if (tag === number(5)) retryCount = input.varint();
    else stepOver(input, tag);
  }
  if (event) return { kind: 'event', read: link ? { event, link } : { event }, retryCount };
  if (link) return { kind: 'event', read: { link }, retryCount };
  throw new Undecodable('It has neither an event nor a link.');
}

function storedEvent(): StoredEvent {
  let id = '';
  let stream = '';
  let type = '';
  let isJson = false;
  let created = 0;
  let revision = 0n;
  let prepare = 0n;
  let commit = 0n;
  let metadata: Uint8Array = NO_BYTES;
  let data: Uint8Array = NO_BYTES;
  while (input.position < input.end) {
    const tag = readTag(input);
    if (tag === message(1)) id = nested(idText).toLowerCase();
    else if (tag === message(2)) stream = nested(streamName);
    else if (tag === number(3)) revision = uint64();
    else if (tag === number(4)) prepare = uint64();
    else if (tag === number(5)) commit = uint64();
    else if (tag === message(6)) {
      const { key, value } = nested(entry);
      if (key === 'type') type = value;
      else if (key === 'content-type') isJson = value === 'application/json';
      else if (key === 'created') created = millisOf(value);
    } else if (tag === message(7)) metadata = ownBytes();
    else if (tag === message(8)) data = ownBytes();
    else stepOver(input, tag);
  }
  const position = commit === NO_POSITION ? undefined : { commit, prepare };
  return { id, type, isJson, data, metadata, stream, revision, position, created };
}

/** The ticks are more than a double holds. */
function millisOf(ticks: string): number {
  if (!/^-?\d{1,19}$/.test(ticks)) throw new Undecodable("An event's time in it is no number of ticks.");
  return Number(ticks.slice(0, -TICKS_DIGITS_PER_MILLI)) || 0;
}

function textField(field: number): string {
  while (input.position < input.end) {
    const tag = readTag(input);
    if (tag === message(field)) return text();
    stepOver(input, tag);
  }
  return '';
}

/** Riffle asks for ids as text. */
const idText = (): string => textField(2);
const streamName = (): string => textField(3);

function entry(): { key: string; value: string } {
  let key = '';
  let value = '';
  while (input.position < input.end) {
    const tag = readTag(input);
    if (tag === message(1)) key = text();
    else if (tag === message(2)) value = text();
    else stepOver(input, tag);
  }
  return { key, value };
}
