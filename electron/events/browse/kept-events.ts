import type { ReadEvent, StoredEvent } from '../../../shared/events.ts';
import { splitKept } from '../../browse/kept-records.ts';
import type { SpoolCodec } from '../../results/log-spool.ts';

// A packed read is its size, which of its members it has, and those. An event's texts and bytes follow its fixed fields.
const MEMBERS = 4;
const HAS_EVENT = 1;
const HAS_LINK = 2;
const IS_JSON = 1;
const HAS_POSITION = 2;
const CREATED = 1;
const REVISION = 9;
const COMMIT = 17;
const PREPARE = 25;
const FIELDS = 33;
const LENGTH_SIZE = 4;

function sizeOf(event: StoredEvent | undefined): number {
  if (!event) return 0;
  const texts = Buffer.byteLength(event.id) + Buffer.byteLength(event.type) + Buffer.byteLength(event.stream);
  return FIELDS + 5 * LENGTH_SIZE + texts + event.data.length + event.metadata.length;
}

function write(event: StoredEvent, bytes: Buffer, start: number): number {
  const { position } = event;
  bytes[start] = (event.isJson ? IS_JSON : 0) | (position ? HAS_POSITION : 0);
  bytes.writeDoubleLE(event.created, start + CREATED);
  bytes.writeBigUInt64LE(event.revision, start + REVISION);
  bytes.writeBigUInt64LE(position?.commit ?? 0n, start + COMMIT);
  bytes.writeBigUInt64LE(position?.prepare ?? 0n, start + PREPARE);
  let at = start + FIELDS;
  for (const text of [event.id, event.type, event.stream]) {
    const length = bytes.write(text, at + LENGTH_SIZE);
    at = bytes.writeInt32LE(length, at) + length;
  }
  for (const payload of [event.data, event.metadata]) {
    bytes.set(payload, at + LENGTH_SIZE);
    at = bytes.writeInt32LE(payload.length, at) + payload.length;
  }
  return at;
}

/** A copy in one run of bytes, which opens with its own size. */
export function packRead({ event, link }: ReadEvent): Buffer {
  const bytes = Buffer.allocUnsafe(MEMBERS + 1 + sizeOf(event) + sizeOf(link));
  bytes.writeInt32LE(bytes.length);
  bytes[MEMBERS] = (event ? HAS_EVENT : 0) | (link ? HAS_LINK : 0);
  const next = event ? write(event, bytes, MEMBERS + 1) : MEMBERS + 1;
  if (link) write(link, bytes, next);
  return bytes;
}

/** Data and metadata are views of `bytes`. */
export function unpackRead(bytes: Buffer): ReadEvent {
  let at = MEMBERS + 1;
  function field(): Buffer {
    const start = at + LENGTH_SIZE;
    at = start + bytes.readInt32LE(at);
    return bytes.subarray(start, at);
  }
  function member(): StoredEvent {
    const start = at;
    const flags = bytes.readUInt8(start);
    const number = (offset: number): bigint => bytes.readBigUInt64LE(start + offset);
    at += FIELDS;
    return {
      isJson: (flags & IS_JSON) !== 0,
      created: bytes.readDoubleLE(start + CREATED),
      revision: number(REVISION),
      position: flags & HAS_POSITION ? { commit: number(COMMIT), prepare: number(PREPARE) } : undefined,
      id: String(field()),
      type: String(field()),
      stream: String(field()),
      data: field(),
      metadata: field(),
    };
  }
  if (bytes[MEMBERS] === HAS_EVENT) return { event: member() };
  return bytes[MEMBERS] === HAS_LINK ? { link: member() } : { event: member(), link: member() };
}

export const PACKED_READS: SpoolCodec<Buffer> = {
  size: (packed) => packed.length,
  encode: (rows) => Buffer.concat(rows),
  decode: splitKept,
};
