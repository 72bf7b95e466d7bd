/** Byte positions within an entry of the log. Offset, length and magic hold for every format; the rest are v2's. */
export const BASE_OFFSET = 0;
export const LENGTH = 8;
export const LEADER_EPOCH = 12;
export const MAGIC = 16;
export const CRC = 17;
export const ATTRIBUTES = 21;
export const LAST_OFFSET_DELTA = 23;
export const BASE_TIMESTAMP = 27;
export const MAX_TIMESTAMP = 35;
export const PRODUCER_ID = 43;
export const PRODUCER_EPOCH = 51;
export const BASE_SEQUENCE = 53;
export const RECORD_COUNT = 57;
export const RECORDS = 61;

/** The offset and the length, which the length does not count. */
export const ENTRY_OVERHEAD = 12;
export const BATCH_MAGIC = 2;
/** Where a v0 or v1 message keeps its attributes. */
export const MESSAGE_ATTRIBUTES = 17;

export const CODEC_MASK = 0x07;
export const LOG_APPEND_TIME = 0x08;
export const TRANSACTIONAL = 0x10;
export const CONTROL = 0x20;

/** Bytes that break the format. The message is a clause, for a sentence that says where they lie. */
export class Damage extends Error {}

export function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function entryEnd(view: DataView, entry: number): number {
  return entry + ENTRY_OVERHEAD + view.getInt32(entry + LENGTH);
}

/** Exact up to 2^53, and free of the allocation that a bigint costs. */
export function readInt64(view: DataView, at: number): number {
  return view.getInt32(at) * 2 ** 32 + view.getUint32(at + 4);
}

/** How far the offset at `at` lies beyond the view's first. Small, and so exact however large the offsets are. */
export function readRelativeOffset(view: DataView, at: number): number {
  return (view.getInt32(at) - view.getInt32(0)) * 2 ** 32 + (view.getUint32(at + 4) - view.getUint32(4));
}
