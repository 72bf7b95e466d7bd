import type { ReadEvent } from '../../../shared/events.ts';
import type { Pattern } from '../../browse/search/pattern.ts';
import { payloadMatches } from '../../browse/search/text-search.ts';
import { cellJson } from '../../formats/json-lines.ts';
import { asBuffer } from '../../sources/packed-records.ts';
import { payloadOrNull } from '../payload.ts';
import { shown } from './log.ts';

/** An event as a line of `riffle read`. */
export function eventLine(read: ReadEvent): string {
  const { stream, revision, type, id, created, position, isJson, ...payloads } = shown(read);
  const data = payloadOrNull(payloads.data, isJson);
  const metadata = payloadOrNull(payloads.metadata);
  const { event, link } = read;
  return (
    `{"stream":${cellJson(stream)},"revision":${revision},"type":${cellJson(type)},"id":${cellJson(id)},` +
    `"timestamp":${created},"data":${cellJson(data.cell)},"metadata":${cellJson(metadata.cell)},` +
    `"position":${position?.commit ?? null},"valueFormat":"${data.format}","metadataFormat":"${metadata.format}"` +
    (event && link ? `,"link":{"stream":${cellJson(link.stream)},"revision":${link.revision}}` : '') +
    (event ? '}\n' : ',"deadLink":true}\n')
  );
}

export function eventMatches(pattern: Pattern, read: ReadEvent): boolean {
  const { stream, type, id, data, metadata } = shown(read);
  return (
    [data, metadata].some((bytes) => payloadMatches(pattern, asBuffer(bytes))) || [stream, type, id].some(pattern.test)
  );
}
