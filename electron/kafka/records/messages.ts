import { LIMITS, limitError } from '../../../shared/limits.ts';
import { ABSENT } from '../../sources/record-batch.ts';
import { decompress } from './codecs.ts';
import { crc32 } from './crc.ts';
import {
  BASE_OFFSET,
  CODEC_MASK,
  Damage,
  ENTRY_OVERHEAD,
  LENGTH,
  LOG_APPEND_TIME,
  MAGIC,
  MESSAGE_ATTRIBUTES,
} from './layout.ts';

/** A record in the formats v0 and v1, which logs written before Kafka 0.11 still hold. */
export interface Message {
  readonly offset: bigint;
  readonly timestamp: number;
  readonly key: Buffer | null;
  readonly value: Buffer | null;
}

const MESSAGE_CRC = 12;
const MALFORMED = 'a message is malformed';

/** The messages of one entry: itself, or those that it wraps if it is compressed. */
export function readMessages(entry: Buffer): Message[] {
  try {
    const wrapper = readMessage(entry);
    const attributes = entry[MESSAGE_ATTRIBUTES]!;
    if ((attributes & CODEC_MASK) === 0) return [wrapper];

    const inner = readMessageSet(Buffer.concat(decompress(attributes & CODEC_MASK, wrapper.value ?? Buffer.alloc(0))));
    if (entry[MAGIC] === 0 || inner.length === 0) return inner;
    // In v1 inner offsets are relative, and the wrapper has the last one's true offset.
    const shift = wrapper.offset - inner.at(-1)!.offset;
    return inner.map((message) => ({
      ...message,
      offset: message.offset + shift,
      timestamp: attributes & LOG_APPEND_TIME ? wrapper.timestamp : message.timestamp,
    }));
  } catch (error) {
    throw error instanceof RangeError ? new Damage(MALFORMED) : error;
  }
}

function readMessageSet(bytes: Buffer): Message[] {
  const messages: Message[] = [];
  for (let at = 0; at < bytes.length; ) {
    const entry = bytes.subarray(at, at + ENTRY_OVERHEAD + bytes.readUInt32BE(at + LENGTH));
    messages.push(readMessage(entry));
    if (entry[MESSAGE_ATTRIBUTES]! & CODEC_MASK) throw new Damage('a message is compressed twice');
    at += entry.length;
  }
  return messages;
}

function readMessage(entry: Buffer): Message {
  if (entry.length > LIMITS.recordSize.max) throw limitError('recordSize', 'A record');
  if (crc32(entry.subarray(MAGIC)) !== entry.readUInt32BE(MESSAGE_CRC)) throw new Damage('a checksum does not match');
  let at = MESSAGE_ATTRIBUTES + 1;
  let timestamp = ABSENT;
  if (entry[MAGIC] === 1) {
    timestamp = Number(entry.readBigInt64BE(at));
    at += 8;
  }
  const readField = (): Buffer | null => {
    const length = entry.readInt32BE(at);
    if (length < ABSENT) throw new Damage(MALFORMED);
    at += 4 + Math.max(length, 0);
    return length === ABSENT ? null : entry.subarray(at - length, at);
  };
  const message = { offset: entry.readBigInt64BE(BASE_OFFSET), timestamp, key: readField(), value: readField() };
  if (at !== entry.length) throw new Damage(MALFORMED);
  return message;
}
