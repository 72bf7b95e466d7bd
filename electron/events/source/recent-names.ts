import { RiffleError } from '../../../shared/errors.ts';
import { ALL, categoryOf, categoryStream, isSystemName, typeStream } from '../../../shared/events.ts';
import { readSome } from '../read-some.ts';
import type { EventReader } from '../store.ts';

const NEWEST = 300;

/** Streams are too many to list, so the editor offers `$all`, and the categories and types of its newest events. */
export async function recentNames(reader: EventReader, signal: AbortSignal): Promise<string[]> {
  const request = { from: 'end', backwards: true, count: NEWEST, resolveLinks: false } as const;
  try {
    const names = (await readSome(reader, request, signal)).flatMap(({ event }) => {
      if (!event || isSystemName(event.stream) || isSystemName(event.type)) return [];
      const category = categoryOf(event.stream);
      return [typeStream(event.type), ...(category === undefined ? [] : [categoryStream(category)])];
    });
    return [ALL, ...new Set(names.sort())];
  } catch (error) {
    if (error instanceof RiffleError && error.code === 'FORBIDDEN') return [];
    throw error;
  }
}
