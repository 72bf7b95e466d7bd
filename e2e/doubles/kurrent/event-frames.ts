import protobuf, { type Writer } from 'protobufjs/minimal.js';
import type { ReadEvent, StoredEvent } from '../../../shared/events.ts';
import { PREFIX_BYTES } from './call.ts';
import { MAX_UINT64 } from './fields.ts';

export type UuidForm = 'string' | 'structured';

const number = (field: number): number => field << 3;
const sized = (field: number): number => (field << 3) | 2;
const halves = new DataView(new ArrayBuffer(8));

function writeLong(writer: Writer, field: number, value: bigint): void {
  halves.setBigUint64(0, value);
  writer.uint32(number(field)).uint64({ high: halves.getUint32(0), low: halves.getUint32(4), unsigned: true });
}

function writeId(writer: Writer, id: string, form: UuidForm): void {
  writer.uint32(sized(1)).fork();
  if (form === 'string') {
    writer.uint32(sized(2)).string(id);
  } else {
    const digits = id.replaceAll('-', '');
    writer.uint32(sized(1)).fork();
    writeLong(writer, 1, BigInt(`0x${digits.slice(0, 16)}`));
    writeLong(writer, 2, BigInt(`0x${digits.slice(16)}`));
    writer.ldelim();
  }
  writer.ldelim();
}

function writeProperty(writer: Writer, name: string, value: string): void {
  writer.uint32(sized(6)).fork().uint32(sized(1)).string(name).uint32(sized(2)).string(value).ldelim();
}

/** As on a server, a field that is zero or empty is left out. */
function writeRecordedEvent(writer: Writer, field: number, event: StoredEvent, form: UuidForm): void {
  const { commit, prepare } = event.position ?? { commit: MAX_UINT64, prepare: MAX_UINT64 };
  writer.uint32(sized(field)).fork();
  writeId(writer, event.id, form);
  writer.uint32(sized(2)).fork().uint32(sized(3)).string(event.stream).ldelim();
  if (event.revision !== 0n) writeLong(writer, 3, event.revision);
  if (prepare !== 0n) writeLong(writer, 4, prepare);
  if (commit !== 0n) writeLong(writer, 5, commit);
  writeProperty(writer, 'type', event.type);
  writeProperty(writer, 'created', `${Math.trunc(event.created)}0000`);
  writeProperty(writer, 'content-type', event.isJson ? 'application/json' : 'application/octet-stream');
  if (event.metadata.length > 0) writer.uint32(sized(7)).bytes(event.metadata);
  if (event.data.length > 0) writer.uint32(sized(8)).bytes(event.data);
  writer.ldelim();
}

/**
 * A framed ReadResp for each event, written without the generated classes, which are several times slower. A
 * persistent subscription's has the same fields, and `retryCount`.
 */
export function eventFrames(reads: readonly ReadEvent[], form: UuidForm, retryCount?: number): Buffer {
  const writer = protobuf.Writer.create();
  for (const { event, link } of reads) {
    // Room for the frame's prefix, and then the message's one field.
    writer.uint32(0).fixed32(0).uint32(sized(1)).fork();
    if (event) writeRecordedEvent(writer, 1, event, form);
    if (link) writeRecordedEvent(writer, 2, link, form);
    const position = (link ?? event)?.position;
    if (position) writeLong(writer, 3, position.commit);
    else writer.uint32(sized(4)).uint32(0);
    if (retryCount !== undefined) writer.uint32(number(5)).int32(retryCount);
    writer.ldelim();
  }
  const bytes = writer.finish();
  const frames = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const reader = protobuf.Reader.create(frames);
  while (reader.pos < reader.len) {
    const start = reader.pos;
    reader.skip(PREFIX_BYTES + 1).skip(reader.uint32());
    frames.writeUInt32BE(reader.pos - start - PREFIX_BYTES, start + 1);
  }
  return frames;
}
