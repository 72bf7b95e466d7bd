import { RiffleError } from '../../shared/errors.ts';
import type { Latest } from '../../shared/snapshots.ts';
import { didYouMean } from '../../shared/suggest.ts';
import { counted } from '../../shared/wording.ts';
import { type Database, withDatabase } from '../duckdb/instance.ts';
import { quoteName } from '../duckdb/quoting.ts';
import { hintFor } from '../system/hints.ts';
import { explained } from './duckdb-errors.ts';
import type { Snapshot, SnapshotContext, SnapshotTable } from './snapshot.ts';

type Context = Pick<SnapshotContext, 'report' | 'signal' | 'scratchFolder'>;

interface Subject {
  /** For messages. */
  readonly name: string;
  readonly snapshot: Snapshot;
  readonly latest: Latest;
}

function columnNamed({ columns }: SnapshotTable, name: string): SnapshotTable['columns'][number] | undefined {
  const like = columns.filter((each) => each.name.toLowerCase() === name.toLowerCase());
  return like.find((each) => each.name === name) ?? like[0];
}

/** Every record's place, time and key, and the `entity` that it names, if it names one. */
function versionsOf(table: SnapshotTable, { by }: Latest): string {
  const column = (name: string): string => {
    const found = columnNamed(table, name);
    return found ? quoteName(found.name) : 'NULL::BIGINT';
  };
  const hasClock = columnNamed(table, 'ROWTIME')?.type.startsWith('TIMESTAMP');
  return `SELECT RIFFLE_ROW AS place, RIFFLE_TOMBSTONE AS deletes, ${column('ROWPARTITION')} AS part,
            ${hasClock ? 'epoch_ms(ROWTIME)' : column('ROWTIME')} AS millis, ${column('ROWKEY')} AS record_key,
            ${column(by ?? 'ROWKEY')} AS entity
          FROM (${table.select})`;
}

/**
 * A tombstone has no fields, so it takes the entity of its key's previous record. A key's records keep their order
 * within a partition even where their times go back.
 */
const WITH_TOMBSTONES_NAMED = `
  SELECT place, deletes, part, millis, entity FROM versions WHERE NOT deletes
  UNION ALL
  SELECT place, deletes, part, millis,
    lag(entity) OVER (PARTITION BY record_key ORDER BY reached NULLS FIRST, part, place)
  FROM (SELECT *, max(millis) OVER (PARTITION BY record_key, part ORDER BY place) AS reached
        FROM versions
        WHERE (deletes OR entity IS NOT NULL) AND record_key IN (SELECT record_key FROM versions WHERE deletes))
  QUALIFY deletes`;

/** Each partition's last by offset, and of those the last by time. */
function lastOf(changes: string): string {
  return `SELECT last.place FROM (
            SELECT max({millis: coalesce(millis, -1), part: part, place: place, deletes: deletes}) AS last FROM (
              SELECT entity, part, max(place) AS place, arg_max_null(millis, place) AS millis,
                arg_max(deletes, place) AS deletes
              FROM (${changes}) WHERE entity IS NOT NULL GROUP BY entity, part)
            GROUP BY entity)
          WHERE NOT last.deletes`;
}

function noEntities({ name, snapshot, latest: { by } }: Subject): RiffleError {
  if (by === undefined) {
    return new RiffleError('INVALID_QUERY', `The records of ${name} have no keys, so none is the latest of its key.`, {
      hint: `Name the field that tells its entities apart, such as an id, ${hintFor({ app: 'under Records, in "Identified by"', commandLine: 'with --latest-by FIELD' })}.`,
    });
  }
  return new RiffleError('UNKNOWN_COLUMN', `No record of ${name} has a value for "${by}" to find the latest by.`, {
    hint:
      didYouMean(
        by,
        snapshot.fieldNames.filter((field) => field !== by),
      ) ?? 'Choose a top-level field.',
  });
}

/** Refuses where no record says what the choice needs, and otherwise counts those that do not. */
async function review(database: Database, versions: string, subject: Subject, context: Context): Promise<void> {
  const { name, latest } = subject;
  const isEarly = latest.asOf === undefined ? 'true' : `millis <= ${latest.asOf}`;
  const [counts] = await database.rows(
    `SELECT count(*), count(*) FILTER (NOT deletes), count(entity), count(millis),
       count(*) FILTER (${isEarly} AND if(deletes, record_key IS NULL, entity IS NULL)) FROM (${versions})`,
    context,
  );
  const [records, values, entities, timed, nameless] = counts as [number, number, number, number, number];
  if (values > 0 && entities === 0) throw noEntities(subject);
  const timeless = latest.asOf === undefined ? 0 : records - timed;
  if (timeless > 0 && timed === 0) {
    throw new RiffleError('INVALID_QUERY', `The records of ${name} have no timestamps to tell its state at a time.`, {
      hint: 'Ask for the latest records with no time, or compare a field in the query.',
    });
  }
  const leaveOut = (count: number, lacking: string): void => {
    const notice = `The latest of ${name} leaves out ${counted(count, 'record')} with no ${lacking}.`;
    context.report.setNotice(`latest ${name} ${lacking}`, count > 0 ? notice : undefined);
  };
  leaveOut(nameless, latest.by === undefined ? 'key' : `"${latest.by}"`);
  leaveOut(timeless, 'timestamp');
}

/** A SELECT of the RIFFLE_ROW of each entity's latest record, for a database that is not locked yet. */
export async function selectLatest(database: Database, subject: Subject, context: Context): Promise<string> {
  const { by, asOf } = subject.latest;
  const names = ['ROWKEY', 'ROWTIME', 'ROWPARTITION', ...(by === undefined ? [] : [by])];
  const versions = versionsOf(
    await subject.snapshot.table({ names, allFields: false }, context.signal),
    subject.latest,
  );
  await review(database, versions, subject, context);
  return `WITH versions AS NOT MATERIALIZED (FROM (${versions}) ${asOf === undefined ? '' : `WHERE millis <= ${asOf}`})
          ${lastOf(by === undefined ? 'FROM versions' : WITH_TOMBSTONES_NAMED)}`;
}

/** The numbers, in `Snapshot.records`, of each entity's latest record. */
export function latestRows(
  snapshot: Snapshot,
  latest: Latest,
  context: Context,
  name = 'this snapshot',
): Promise<Set<number>> {
  const find = async (database: Database): Promise<Set<number>> => {
    const select = await selectLatest(database, { name, snapshot, latest }, context);
    const rows = new Set<number>();
    for await (const batch of (await database.query(select, context)).batches) {
      for (const [row] of batch) rows.add(row as number);
    }
    return rows;
  };
  return explained(() => withDatabase({ tempFolder: context.scratchFolder }, find), context);
}
