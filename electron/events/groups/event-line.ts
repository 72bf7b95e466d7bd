import { isUtf8 } from 'node:buffer';
import type { EventLine } from '../../../shared/calls/subscriptions.ts';
import { linkTarget, type ReadEvent } from '../../../shared/events.ts';
import { counted } from '../../../shared/wording.ts';

const PREVIEW_BYTES = 300;

function previewOf(data: Uint8Array): string {
  if (!isUtf8(data)) return `${counted(data.length, 'byte')}, binary`;
  // As a stream, so that a character which the cut divides is left out.
  const text = new TextDecoder().decode(data.subarray(0, PREVIEW_BYTES), { stream: true });
  return data.length > PREVIEW_BYTES ? `${text}…` : text;
}

export function eventLine(read: ReadEvent): EventLine {
  if (read.event) {
    const { stream, revision, type, data } = read.event;
    return { stream, revision, type, preview: previewOf(data) };
  }
  const { stream, revision } = linkTarget(read.link) ?? read.link;
  return { stream, revision, type: undefined, preview: '' };
}
