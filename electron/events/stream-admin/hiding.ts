import { RiffleError, unlessRefused } from '../../../shared/errors.ts';
import { ALL, MAX_REVISION, type StoredEvent } from '../../../shared/events.ts';
import { parseValue } from '../../serdes/json/tree.ts';
import { eventFrom } from '../related/one-event.ts';
import type { EventReader } from '../store.ts';
import { checkMetadata, numberIn } from './metadata-rules.ts';

interface Ends {
  readonly first: StoredEvent;
  readonly last: StoredEvent;
}

/** One may write a stream's metadata and yet not read its events. */
async function endsOf(reader: EventReader, stream: string, signal: AbortSignal): Promise<Ends | 'unknown' | undefined> {
  try {
    const first = await eventFrom(reader, { stream, from: 'start' }, signal);
    const last = await eventFrom(reader, { stream, from: 'end', backwards: true }, signal);
    return first && last && { first, last };
  } catch (error) {
    if (error instanceof RiffleError && error.code === 'FORBIDDEN') return 'unknown';
    throw error;
  }
}

/** What would vanish at once, where the revisions below `kept` do. */
function atOnce(ends: Ends | undefined, kept: bigint): string {
  if (!ends || kept <= ends.first.revision) return '';
  const [from, last] = [ends.first.revision, ends.last.revision];
  if (kept > last) return ' Every event of the stream is hidden at once.';
  return kept - 1n === from
    ? ` Revision ${from} is hidden at once.`
    : ` Revisions ${from} to ${kept - 1n} are hidden at once.`;
}

/** A sentence for each limit that `json` makes tighter than `before` has it. */
export async function describeHiding(
  reader: EventReader,
  { stream, before, json }: { stream: string; before: string; json: string },
  signal: AbortSignal,
): Promise<string[]> {
  const [earlier, later] = [unlessRefused(() => parseValue(before)), checkMetadata(json)];
  const lowered = (name: '$maxAge' | '$maxCount'): bigint | undefined => {
    const [was, is] = [numberIn(earlier, name), numberIn(later, name)];
    return is !== undefined && (!was || is < was) ? is : undefined;
  };
  const [maxAge, maxCount, start = 0n] = [lowered('$maxAge'), lowered('$maxCount'), numberIn(later, '$tb')];
  const formerStart = numberIn(earlier, '$tb') ?? 0n;
  const truncates = start > formerStart || (formerStart === MAX_REVISION && start > 0n && start < formerStart);
  if (!maxAge && !maxCount && !truncates) return [];

  const found = stream === ALL ? undefined : await endsOf(reader, stream, signal);
  const ends = found === 'unknown' ? undefined : found;
  const sentences: string[] = [];
  if (truncates && start === MAX_REVISION) sentences.push('This $tb is a soft delete, which hides every event.');
  else if (truncates) {
    const future = ends && start > ends.last.revision + 1n ? ', even those not yet appended' : '';
    sentences.push(`$tb hides the revisions below ${start}${future}.${atOnce(ends, start)}`);
  }
  if (maxCount) {
    const kept = (ends?.last.revision ?? 0n) + 1n - maxCount;
    sentences.push(`$maxCount hides all but the newest ${maxCount}, from now on.${atOnce(ends, kept)}`);
  }
  if (maxAge) {
    const expired = ({ created }: StoredEvent): boolean => created < Date.now() - Number(maxAge) * 1000;
    const some =
      ends && expired(ends.first) ? ` The oldest, from revision ${ends.first.revision} on, are hidden at once.` : '';
    const now = ends && expired(ends.last) ? atOnce(ends, MAX_REVISION) : some;
    sentences.push(`$maxAge hides each event ${maxAge} s after it was written.${now}`);
  }
  if (found === 'unknown') sentences.push('You may not read the stream, so which events these are is not known.');
  return sentences;
}
