import type { Decoded } from '../../shared/decoding.ts';
import { asWritten, jsonCell, opensAsJson } from '../decoding/cells.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import { asBuffer } from '../sources/packed-records.ts';

/** An event's data, or its metadata, of which nothing says whether it is JSON. */
export function decodePayload(payload: Uint8Array, isJson?: boolean): Decoded {
  const bytes = asBuffer(payload);
  if (bytes.length === 0 || !(isJson ?? opensAsJson(bytes, 0, bytes.length))) return asWritten(bytes, 0, bytes.length);
  const cell = jsonCell(bytes, 0, bytes.length);
  if (!(cell instanceof Undecodable)) return { cell, format: 'json' };
  return { ...asWritten(bytes, 0, bytes.length), fault: cell.cause };
}

/** A store does not tell an empty payload from an absent one. */
export function payloadOrNull(bytes: Uint8Array, isJson?: boolean): Decoded {
  return bytes.length === 0 ? { cell: null, format: 'null' } : decodePayload(bytes, isJson);
}
