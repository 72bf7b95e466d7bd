import { RiffleError } from '../../../shared/errors.ts';
import type { Token } from '../../../shared/sql/tokens.ts';
import { groupBy } from '../../system/collections.ts';
import { hintFor } from '../../system/hints.ts';
import {
  type NamedSnapshot,
  RECORD_COLUMNS,
  type SnapshotContext,
  type SnapshotTable,
  type Wanted,
} from '../snapshot.ts';
import type { TableUse } from './references.ts';
import { spanOf } from './text.ts';

export interface OpenSource extends NamedSnapshot {
  readonly table: SnapshotTable;
  readonly uses: readonly TableUse[];
  /** The rows of the result may say which of its records they come from. */
  readonly traced: boolean;
}

export const SHORT_NAMES = new Map([
  ['key', 'ROWKEY'],
  ['timestamp', 'ROWTIME'],
  ['partition', 'ROWPARTITION'],
  ['offset', 'ROWOFFSET'],
  ['headers', 'ROWHEADERS'],
]);

export const TOMBSTONE_COLUMN = 'ROWTOMBSTONE';

/** The record column that a name means where no field has it. */
export function recordColumnOf(name: string): string | undefined {
  const upper = name.toUpperCase();
  return SHORT_NAMES.get(name.toLowerCase()) ?? [...RECORD_COLUMNS, TOMBSTONE_COLUMN].find((each) => each === upper);
}

function wantedBy(uses: readonly TableUse[], more: readonly string[]): Wanted {
  const names = uses.flatMap((use) => [...use.names]).flatMap((name) => [name, SHORT_NAMES.get(name) ?? name]);
  return { names: [...new Set([...names, ...more])], allFields: uses.some(({ allFields }) => allFields) };
}

const LIKE_A_FILE = /\.(csv|tsv|json|jsonl|ndjson|parquet)(\.gz)?$|^https?:/i;

function fileHint(): string {
  return hintFor({
    app: 'A query opens no files. Drop the file on the window, and name it as "Files/name".',
    commandLine: 'A query opens no files. Give it with --file NAME=PATH, and write NAME here.',
  });
}

function isUnknown(error: unknown): error is RiffleError {
  return error instanceof RiffleError && (error.code === 'UNKNOWN_TOPIC' || error.code === 'UNKNOWN_CONNECTION');
}

/** `a.b` is the topic b on the connection a, or else the topic "a.b". */
async function open(path: readonly string[], wanted: Wanted, { snapshots }: SnapshotContext): Promise<NamedSnapshot> {
  try {
    return await snapshots.open(nameOf(path), { wanted });
  } catch (error) {
    if (path.length === 1 || !isUnknown(error)) throw error;
    return snapshots.open(path.join('.'), { wanted }).catch((other) => {
      throw isUnknown(other) && error.hint?.startsWith('Did you mean') ? error : other;
    });
  }
}

function nameOf([first = '', ...rest]: readonly string[]): string {
  return rest.length === 0 ? first : `${first}/${rest.join('.')}`;
}

/** Opens each snapshot once, with all that the query wants of it. */
export async function openSources(
  tables: readonly TableUse[],
  tokens: readonly Token[],
  traces: boolean,
  context: SnapshotContext,
): Promise<OpenSource[]> {
  const sources: OpenSource[] = [];
  for (const uses of groupBy(tables, ({ path }) => nameOf(path)).values()) {
    const [{ path, first, last }] = uses;
    const wanted = wantedBy(uses, traces ? RECORD_COLUMNS : []);
    const named = await open(path, wanted, context).catch((error) => {
      if (!isUnknown(error)) throw error;
      throw new RiffleError(error.code, error.message, {
        hint: LIKE_A_FILE.test(path.join('.')) ? fileHint() : error.hint,
        span: spanOf(tokens.slice(first, last + 1)),
      });
    });
    const traced = traces && named.hasSource;
    sources.push({ ...named, uses, traced, table: await named.snapshot.table(wanted, context.signal) });
  }
  return sources;
}
