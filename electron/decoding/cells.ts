import type { Cell } from '../../shared/cell.ts';
import type { Decoded } from '../../shared/decoding.ts';
import { bytesToCell } from '../serdes/bytes.ts';
import { faultOf } from '../serdes/json/scanner.ts';
import { JsonSyntax, OPEN_ARRAY, OPEN_OBJECT } from '../serdes/json/syntax.ts';
import { readCell } from '../serdes/json/tokens.ts';
import { Undecodable } from '../serdes/undecodable.ts';

const json = new JsonSyntax();

/** The one JSON value that the bytes hold, or why they do not. */
export function jsonCell(bytes: Buffer, start: number, end: number): Cell | Undecodable {
  json.open(bytes, end);
  const first = json.skipSpace(start);
  const after = json.skipValue(first, 0);
  const fault = faultOf(json, start, after);
  return fault === undefined ? readCell(json, first, after) : new Undecodable(fault);
}

export function opensAsJson(bytes: Buffer, start: number, end: number): boolean {
  json.open(bytes, end);
  const byte = json.byteAt(json.skipSpace(start));
  return byte === OPEN_OBJECT || byte === OPEN_ARRAY;
}

export function asBytes(contents: Buffer): Decoded {
  return { cell: { kind: 'bytes', hex: contents.toString('hex') }, format: 'bytes' };
}

export function asText(contents: Buffer): Decoded {
  const cell = bytesToCell(contents);
  return { cell, format: typeof cell === 'string' ? 'text' : 'bytes' };
}

/** What bytes are by themselves. Only an object or array is taken for JSON, so `123` and `"a"` stay as written. */
export function asWritten(bytes: Buffer, start: number, end: number): Decoded {
  if (opensAsJson(bytes, start, end)) {
    const cell = jsonCell(bytes, start, end);
    if (!(cell instanceof Undecodable)) return { cell, format: 'json' };
  }
  const contents = bytes.subarray(start, end);
  // A small number, or a framed string, is valid UTF-8 and yet no text.
  return contents[0] === 0 ? asBytes(contents) : asText(contents);
}
