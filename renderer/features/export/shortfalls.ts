import { isActive, type RunStatus, STOPPED_WHILE_HELD_UP } from '../../../shared/run.ts';
import { counted } from '../../../shared/wording.ts';
import { coverageOf } from '../browser/coverage.ts';

const UNFINISHED = 'The read had not reached its end.';
const STOPPED = 'The read was stopped before its end.';

function cutShortBy({ phase, browse, history, events, server, stoppedWhile }: RunStatus): string | undefined {
  if (phase.kind === 'failed') return 'The read failed before its end.';
  // Nobody knows what was written meanwhile, even if every known offset has been read.
  if (phase.kind === 'stopped' && stoppedWhile === 'waiting') return STOPPED_WHILE_HELD_UP;
  // A view of a stream loads the rest before it is exported.
  if (events && phase.kind !== 'waiting') return undefined;
  if (isActive(phase)) return phase.kind === 'live' ? undefined : UNFINISHED;
  if (phase.kind === 'done') return undefined;
  // A server's push query is live from its first row, even if a LIMIT is to end it.
  if (server && !server.endless) return STOPPED;
  const hasReadAll = browse && !history && coverageOf(browse.partitions).unread === 0;
  // Stop is how a live run ends, once it has read what was there.
  return stoppedWhile === 'live' || hasReadAll ? undefined : STOPPED;
}

/** Each reason why a result is incomplete, as a sentence. */
export function shortfallsOf(status: RunStatus): string[] {
  const { browse, history, counts, incomplete } = status;
  const { unreadable } = coverageOf((history ?? browse)?.partitions ?? []);
  const outcome = browse || history ? 'may be missing or left as bytes' : 'gave no row';
  return [
    cutShortBy(status),
    incomplete,
    unreadable.length > 0 && `${counted(unreadable.length, 'partition')} could not be read.`,
    counts.undecodable > 0 && `${counted(counts.undecodable, 'record')} could not be decoded, and ${outcome}.`,
  ].filter((reason) => typeof reason === 'string');
}

/** Those that more reading will not make good. A run that has no result lacks nothing. */
export function lastingShortfallsOf(status: RunStatus): string[] {
  const hasResult = status.phase.kind === 'failed' ? status.rowCount > 0 : status.shape !== undefined;
  return shortfallsOf(status).filter((reason) => reason !== UNFINISHED && (hasResult || reason === status.incomplete));
}

/** Those that a result's banner gives. Undecodable records and unreadable partitions have their own place in the window. */
export function gapsOf(status: RunStatus): string[] {
  const gaps = [status.phase.kind === 'stopped' && cutShortBy(status), status.incomplete];
  return lastingShortfallsOf(status).filter((reason) => gaps.includes(reason));
}

/** Of `rows` that were taken at some moment between two statuses, since choosing a path takes time. */
export function shortfallsBetween(before: RunStatus, after: RunStatus, rows: number): string[] {
  const reasons = shortfallsOf(after);
  const coversAll = after.shape?.kind === 'log' && rows >= after.rowCount;
  const mayBeEarly = cutShortBy(before) === UNFINISHED && !cutShortBy(after) && !coversAll;
  return mayBeEarly ? [UNFINISHED, ...reasons] : reasons;
}
