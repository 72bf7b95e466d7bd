import type { IncomingHttpHeaders } from 'node:http';
import { RiffleError } from '../../shared/errors.ts';
import { groupDigits } from '../../shared/wording.ts';
import { pause } from '../system/signals.ts';
import type { StreamResponse } from './http-streams.ts';

/** Before each try in a row that follows a break. One that brings new bytes starts them afresh. */
const PAUSES_MILLIS = [0, 500, 2_000, 5_000];
/** A file can change twice within the second that its date names. */
const SETTLED_MILLIS = 1_000;

export interface Attempt extends StreamResponse {
  hangUp(): void;
}

/** What changes with any byte of the file, if the server gives such a thing. */
function versionOf({ etag, date, 'last-modified': modified }: IncomingHttpHeaders): string | undefined {
  if (etag !== undefined) return etag.startsWith('W/') ? undefined : etag;
  return Date.parse(date ?? '') - Date.parse(modified ?? '') >= SETTLED_MILLIS ? modified : undefined;
}

/** Where in the file a reply starts, and the file's size if it is told. Undefined for a reply that is no part of it. */
export function extentOf({ status, headers }: StreamResponse): { start: number; size?: number } | undefined {
  const { 'content-length': length, 'content-range': range } = headers;
  if (status === 200) return { start: 0, size: length === undefined ? undefined : Number(length) };
  const [, start, size] = (status === 206 && /^bytes (\d+)-\d+\/(\d+)$/.exec(range ?? '')) || [];
  return start === undefined ? undefined : { start: Number(start), size: Number(size) };
}

/** Another try would end the same. */
class Lasting extends Error {}

/** Each byte of a file once. After a break it asks for the rest, if the server can say that the file is the same. */
export async function* resumedBody(
  first: Attempt,
  askAgain: (headers: Readonly<Record<string, string>>) => Promise<Attempt>,
  label: string,
  signal: AbortSignal,
): AsyncGenerator<Buffer> {
  const version = versionOf(first.headers);
  let size = extentOf(first)?.size;
  let received = 0;
  let tries = 0;

  async function* rest(attempt: Attempt): AsyncGenerator<Buffer> {
    try {
      const extent = extentOf(attempt);
      const refusal = `The server answered ${attempt.status} for the rest.`;
      if (attempt.status >= 500 || attempt.status === 429) throw new Error(refusal);
      if (!extent || extent.start > received) throw new Lasting(refusal);
      size ??= extent.size;
      if (versionOf(attempt.headers) !== version || (extent.size ?? size) !== size)
        throw new Lasting('The file has changed since.');
      // A server that knows no ranges starts over.
      let position = extent.start;
      for await (const chunk of attempt.body) {
        const fresh = chunk.subarray(received - position);
        position += chunk.length;
        if (fresh.length === 0) continue;
        received += fresh.length;
        tries = 0;
        yield fresh;
      }
      if (position !== (size ?? position) || position < received) throw new Error('The server sent only a part.');
    } finally {
      attempt.hangUp();
    }
  }

  for (let isFirst = true; ; isFirst = false) {
    try {
      yield* rest(isFirst ? first : await askAgain({ range: `bytes=${received}-`, 'if-range': version ?? '' }));
      return;
    } catch (error) {
      signal.throwIfAborted();
      const millis = version === undefined || error instanceof Lasting ? undefined : PAUSES_MILLIS[tries++];
      if (millis === undefined) {
        const message = `The download of ${label} broke off after ${groupDigits(received)} bytes: ${(error as Error).message}`;
        throw new RiffleError('INTERRUPTED', message, { hint: 'Read it again.' });
      }
      await pause(millis, signal);
    }
  }
}
