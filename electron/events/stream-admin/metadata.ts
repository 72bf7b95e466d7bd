import { randomUUID } from 'node:crypto';
import type { SavedMetadata, StreamAdminOutputs } from '../../../shared/calls/stream-admin.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { describedStream, METADATA_TYPE, metadataStream } from '../../../shared/events.ts';
import { asWritten } from '../../decoding/cells.ts';
import { printJson } from '../../serdes/json/tree.ts';
import { eventFrom } from '../related/one-event.ts';
import type { EventReader, EventStore } from '../store.ts';
import { checkMetadata } from './metadata-rules.ts';

function metadataStreamOf(stream: string): string {
  const described = describedStream(stream);
  if (described === undefined) return metadataStream(stream);
  throw new RiffleError('UNSUPPORTED', `${stream} holds metadata, and can have none of its own.`, {
    hint: `Open the metadata of ${described}.`,
  });
}

export async function readMetadata(reader: EventReader, stream: string, signal: AbortSignal): Promise<SavedMetadata> {
  const event = await eventFrom(reader, { stream: metadataStreamOf(stream), from: 'end', backwards: true }, signal);
  if (!event) return { json: '{}' };
  const { revision, created, data } = event;
  const decoded = asWritten(Buffer.from(data), 0, data.length);
  const { cell } = decoded;
  if (typeof cell === 'object' && cell?.kind === 'json' && cell.text.startsWith('{')) {
    return { revision, created, json: cell.text };
  }
  return { revision, created, json: '{}', unusable: data.length > 0 ? decoded : undefined };
}

/** Replaces all of a stream's metadata, unless that has changed since `revision`. */
export async function writeMetadata(
  store: EventStore,
  { stream, json, revision }: { stream: string; json: string; revision?: bigint },
  signal: AbortSignal,
): Promise<StreamAdminOutputs['stream.setMetadata']> {
  const compact = printJson(checkMetadata(json));
  const event = {
    id: randomUUID(),
    type: METADATA_TYPE,
    isJson: true,
    data: Buffer.from(compact),
    metadata: new Uint8Array(),
  };
  const outcome = await store.append(metadataStreamOf(stream), [event], revision ?? 'noStream', signal);
  if (outcome.kind === 'conflict') return { kind: 'conflict', current: await readMetadata(store, stream, signal) };
  // Not read back, as the new $acl may forbid that.
  return { kind: 'saved', current: { revision: outcome.revision, created: Date.now(), json: compact } };
}
