import { dirname } from 'node:path';
import { RiffleError, type Span } from '../../shared/errors.ts';
import { limitError } from '../../shared/limits.ts';
import type { SnapshotContext } from './snapshot.ts';

type Context = Pick<SnapshotContext, 'signal' | 'scratchFolder'>;

/** The kinds of error that are about DuckDB's own files, and quote their paths. */
const ABOUT_FILES = /^(IO|Permission) Error/;
/** These kinds name a part of DuckDB, which tells a user nothing. */
const ABOUT_NAMES = /^(Binder|Catalog) Error: /;

/** DuckDB's message, which starts with its kind, as an error that names no private path. */
export function duckDbError(
  message: string,
  { scratchFolder }: Context,
  details: { hint?: string; span?: Span } = {},
): RiffleError {
  if (message.startsWith('Out of Memory Error')) {
    if (message.includes('max_temp_directory_size')) {
      return new RiffleError('FILE', 'The disk has no room for what this query has to set aside.', {
        hint: 'Free some space, or narrow the snapshots.',
      });
    }
    return limitError('sqlMemory', 'What this query cannot set aside on disk', {
      hint: 'Aggregates that collect values, such as list, string_agg and median, stay in memory. Give them fewer rows.',
    });
  }
  // Snapshots lie beside the scratch folder.
  const [before = '', ...paths] = message.split(dirname(scratchFolder));
  const text = [before, ...paths.map((rest) => rest.replace(/^[^\s"']*/, ''))].join('…');
  if (!ABOUT_FILES.test(message)) return new RiffleError('SQL', text.replace(ABOUT_NAMES, ''), details);
  return new RiffleError('FILE', text, { hint: 'Check that the disk has room, then drop the snapshot and run again.' });
}

/** Runs `work`, in which any plain error is DuckDB's. */
export async function explained<Result>(
  work: () => Promise<Result>,
  context: Context,
  explain = (message: string): RiffleError => duckDbError(message, context),
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    context.signal.throwIfAborted();
    throw error instanceof Error && error.constructor === Error ? explain(error.message) : error;
  }
}
