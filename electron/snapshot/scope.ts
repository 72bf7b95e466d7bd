import { RiffleError } from '../../shared/errors.ts';
import type { ReadRange } from '../../shared/range.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { choiceFor, type Latest, type SnapshotScope } from '../../shared/snapshots.ts';

export function isByTime({ from, to }: ReadRange): boolean {
  return from.kind === 'last' || from.kind === 'time' || to.kind === 'time';
}

/** The latest record of an entity may be any of them, so, like a table, such a snapshot loads from its start. */
function rangeFor({ from, to, partitions }: ReadRange, latest: Latest | undefined): ReadRange {
  return {
    from: latest ? { kind: 'start' } : from,
    to: to.kind === 'live' ? { kind: 'present' } : to,
    ...(partitions && { partitions: partitions.toSorted((one, other) => one - other) }),
  };
}

/** Equal settings give deeply equal scopes, as that is how a snapshot is found again. */
export function scopeOf(request: QueryRequest, name: string): { scope: SnapshotScope; latest: Latest | undefined } {
  const { latest, filters = [], partitions = request.range.partitions } = choiceFor(request.snapshots, name);
  if (latest && filters.length > 0) {
    throw new RiffleError('INVALID_QUERY', `A filter on ${name} could hide the latest record of an entity.`, {
      hint: 'Take all its records, or put the condition in the query.',
    });
  }
  const chosen = request.decoders?.find(({ topic = name }) => topic === name);
  const isGuessed = !chosen || (chosen.key.kind === 'auto' && chosen.value.kind === 'auto');
  const decoders = isGuessed ? {} : { decoders: { key: chosen.key, value: chosen.value } };
  return { scope: { range: rangeFor({ ...request.range, partitions }, latest), filters, ...decoders }, latest };
}

/** Such a range moves on with time, so a refresh also loses records at its start. */
export function movesOn({ range: { from } }: SnapshotScope): boolean {
  return from.kind === 'last' || from.kind === 'newest';
}
