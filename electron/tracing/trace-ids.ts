import type { NewEvent } from '../../shared/events.ts';
import { faultOf } from '../serdes/json/scanner.ts';
import { OPEN_OBJECT } from '../serdes/json/syntax.ts';
import { type Child, childrenOf, openJson, readCell } from '../serdes/json/tokens.ts';
import { asBuffer } from '../sources/packed-records.ts';

export interface TraceIds {
  readonly traceId: string;
  readonly spanId: string;
}

/** Asks a traced store to put the ids of the append's span into the event's metadata. */
export interface TracedEvent extends NewEvent {
  readonly addTraceIds?: boolean;
}

/** Nothing unless the bytes are one JSON object. */
function membersOf(bytes: Buffer): Child[] | undefined {
  const json = openJson(bytes);
  const start = json.skipSpace(0);
  if (json.byteAt(start) !== OPEN_OBJECT || faultOf(json, 0, json.skipValue(start, 0))) return undefined;
  return childrenOf(json, start);
}

export function canHoldTraceIds(metadata: Uint8Array): boolean {
  return metadata.length === 0 || membersOf(asBuffer(metadata)) !== undefined;
}

/** Only well-formed ids count, so that no other metadata can reach a span. */
export function traceIdsOf(metadata: Uint8Array): TraceIds | undefined {
  const bytes = asBuffer(metadata);
  const members = bytes.includes('$traceId') ? membersOf(bytes) : undefined;
  const hexOf = (name: string, digits: number): string | undefined => {
    const member = members?.findLast((found) => found.name === name);
    const value = member && readCell(openJson(bytes), member.start, member.end);
    const valid = typeof value === 'string' && value.length === digits && /^(?!0+$)[\da-f]+$/i.test(value);
    return valid ? value.toLowerCase() : undefined;
  };
  const [traceId, spanId] = [hexOf('$traceId', 32), hexOf('$spanId', 16)];
  return traceId && spanId ? { traceId, spanId } : undefined;
}

function withMember(object: Buffer, name: string, value: string): Buffer {
  const members = membersOf(object) ?? [];
  const splice = (bytes: Buffer, start: number, end: number, text: string): Buffer =>
    Buffer.concat([bytes.subarray(0, start), Buffer.from(text), bytes.subarray(end)]);
  const present = members.filter((member) => member.name === name);
  if (present.length > 0) {
    return present.reduceRight((bytes, { start, end }) => splice(bytes, start, end, `"${value}"`), object);
  }
  const at = members.at(-1)?.end ?? object.indexOf(OPEN_OBJECT) + 1;
  return splice(object, at, at, `${members.length > 0 ? ',' : ''}"${name}":"${value}"`);
}

/** Sets the two members in metadata that `canHoldTraceIds`, and changes no other byte. */
export function withTraceIds(metadata: Uint8Array, { traceId, spanId }: TraceIds): Buffer {
  const object = metadata.length === 0 ? Buffer.from('{}') : asBuffer(metadata);
  return withMember(withMember(object, '$traceId', traceId), '$spanId', spanId);
}
