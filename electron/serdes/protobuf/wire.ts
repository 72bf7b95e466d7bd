import type { BinaryReader } from '../binary/reader.ts';
import { varintBytes } from '../binary/write.ts';
import { Undecodable } from '../undecodable.ts';

export const VARINT = 0;
export const FIXED64 = 1;
export const DELIMITED = 2;
export const GROUP = 3;
const GROUP_END = 4;
export const FIXED32 = 5;

const BAD_TAG = new Undecodable('The payload has a field tag that Protobuf does not allow.');

/** A field's number times eight, plus its wire type. Unsigned in 32 bits. */
export function readTag(input: BinaryReader): number {
  const tag = input.varint();
  if (input.high !== 0 || tag >>> 3 === 0) throw BAD_TAG;
  return tag;
}

/** Where the last value stepped over ended, short of a group's closing tag. */
export const stepped = { end: 0 };

function stepOverGroup(input: BinaryReader, tag: number): void {
  for (let depth = 1; ; ) {
    const before = input.position;
    const inner = readTag(input);
    const wire = inner & 7;
    if (wire === GROUP) depth++;
    else if (wire !== GROUP_END) stepOver(input, inner);
    else if (--depth === 0) {
      if (inner !== tag + 1) throw BAD_TAG;
      stepped.end = before;
      return;
    }
  }
}

/** Steps over the value that follows a tag, and gives where its content starts. */
export function stepOver(input: BinaryReader, tag: number): number {
  const wire = tag & 7;
  let start = input.position;
  if (wire === DELIMITED) {
    const length = input.varint() >>> 0;
    start = input.take(input.high === 0 ? length : Number.POSITIVE_INFINITY);
  } else if (wire === VARINT) input.varint();
  else if (wire === FIXED64) input.take(8);
  else if (wire === FIXED32) input.take(4);
  else if (wire === GROUP) {
    stepOverGroup(input, tag);
    return start;
  } else throw BAD_TAG;
  stepped.end = input.position;
  return start;
}

export function fieldBytes(number: number, wire: number, content: Buffer): Buffer {
  const tag = varintBytes(number * 8 + wire);
  if (wire === GROUP) return Buffer.concat([tag, content, varintBytes(number * 8 + GROUP_END)]);
  return Buffer.concat(wire === DELIMITED ? [tag, varintBytes(content.length), content] : [tag, content]);
}
