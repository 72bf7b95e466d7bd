import type { DecodedEvent } from '../../../shared/calls/related-events.ts';
import type { Decoded } from '../../../shared/decoding.ts';
import type { NewEvent } from '../../../shared/events.ts';
import { asWritten, jsonCell, opensAsJson } from '../../decoding/cells.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import { kinshipOf } from './kinship.ts';

function decode(payload: Uint8Array, isJson: boolean | undefined): Decoded {
  const bytes = Buffer.from(payload.buffer, payload.byteOffset, payload.length);
  if (bytes.length === 0 || !(isJson ?? opensAsJson(bytes, 0, bytes.length))) return asWritten(bytes, 0, bytes.length);
  const cell = jsonCell(bytes, 0, bytes.length);
  if (!(cell instanceof Undecodable)) return { cell, format: 'json' };
  return { ...asWritten(bytes, 0, bytes.length), fault: cell.message };
}

export function decodeEvent({ isJson, data, metadata }: Pick<NewEvent, 'isJson' | 'data' | 'metadata'>): DecodedEvent {
  // Nothing says what metadata is.
  return { data: decode(data, isJson), metadata: decode(metadata, undefined), kinship: kinshipOf(metadata) };
}
