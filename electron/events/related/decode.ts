import type { DecodedEvent } from '../../../shared/calls/related-events.ts';
import type { NewEvent } from '../../../shared/events.ts';
import { decodePayload } from '../payload.ts';
import { kinshipOf } from './kinship.ts';

export function decodeEvent({ isJson, data, metadata }: Pick<NewEvent, 'isJson' | 'data' | 'metadata'>): DecodedEvent {
  return { data: decodePayload(data, isJson), metadata: decodePayload(metadata), kinship: kinshipOf(metadata) };
}
