import { RiffleError } from '../../../shared/errors.ts';
import type { EventStore } from '../store.ts';

export async function deleteStream(
  store: EventStore,
  stream: string,
  how: 'soft' | 'tombstone',
  signal: AbortSignal,
): Promise<void> {
  // The user names the stream, not a revision of it: one that is being written to could otherwise never be deleted.
  const outcome = await store.delete(stream, how, 'any', signal);
  if (outcome.kind === 'conflict') {
    throw new RiffleError('UNKNOWN_STREAM', `There is no stream "${stream}" to delete.`, { hint: 'Check its name.' });
  }
}
