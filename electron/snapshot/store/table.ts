import { quoteName, quoteText } from '../../duckdb/quoting.ts';
import { RECORD_COLUMNS, type SnapshotTable, type Wanted } from '../snapshot.ts';
import type { Typed } from './from-json.ts';
import { headersColumn } from './headers.ts';
import type { Manifest } from './manifest.ts';
import { KEY, VALUE } from './places.ts';
import { bytesMember, declare, fieldsOf, kindsOf, type Shape, shapesOf } from './shape.ts';
import { StoredValues } from './stored-values.ts';
import { REST_COLUMN, uniqueNames, VALUE_COLUMN, wantsOf } from './wanted.ts';

/** The last millisecond that a TIMESTAMP holds, roughly. */
const LAST_TIME = 9e15;

type RecordColumn = (typeof RECORD_COLUMNS)[number];
type Named = Typed & { readonly name: string };

function recordColumns(manifest: Manifest, key: Typed): Record<RecordColumn, Typed> {
  const { stored, summary, hasBinaryHeaders } = manifest;
  const column = (name: string, type: string): string =>
    stored.includes(name) ? `part.${quoteName(name)}` : `NULL::${type}`;
  const millis = `nullif(${column('time', 'BIGINT')}, -1)`;
  const areTimes = !summary.times || Math.max(summary.times.newest, -summary.times.oldest) < LAST_TIME;
  return {
    ROWKEY: key,
    ROWTIME: areTimes ? { sql: `epoch_ms(${millis})`, type: 'TIMESTAMP' } : { sql: millis, type: 'BIGINT' },
    ROWPARTITION: { sql: column('partition', 'INTEGER'), type: 'INTEGER' },
    ROWOFFSET: { sql: column('offset', 'BIGINT'), type: 'BIGINT' },
    ROWHEADERS: headersColumn(column('headers', 'VARCHAR'), hasBinaryHeaders),
  };
}

function fieldColumns(manifest: Manifest, root: Shape, values: StoredValues, wanted: Wanted): Named[] {
  const known = new Map(manifest.columns.map(({ name, type }, index) => [name, { type, index }]));
  const rank = (name: string): number => known.get(name)?.index ?? known.size;
  // A file's or a result's own ROWTIME matters more than the one that it lacks.
  const unique = uniqueNames(['RIFFLE_ROW', 'RIFFLE_TOMBSTONE', ...(manifest.resume ? RECORD_COLUMNS : [])]);
  const wants = wantsOf(wanted);
  const bytes = kindsOf(root) === 0 && bytesMember(root);
  if (bytes) return wants.field(VALUE_COLUMN) ? [{ name: VALUE_COLUMN, ...values.bytes(bytes) }] : [];
  const fields = fieldsOf(root)
    .sort(([a], [b]) => rank(a) - rank(b))
    .filter(([name]) => wants.field(name))
    .map(([name, shape]) => ({ name: unique(name), ...values.typed(shape, known.get(name)?.type) }));
  if (kindsOf(root) !== 0 && wants.field(VALUE_COLUMN))
    fields.push({ name: unique(VALUE_COLUMN), ...values.typed({ ...root, fields: new Map() }) });
  if (manifest.stored.includes('rest') && wants.field(REST_COLUMN))
    fields.push({ name: unique(REST_COLUMN), sql: 'CAST(rest AS JSON)', type: 'JSON' });
  return fields;
}

function rowsOf({ parts, stored }: Manifest): { from: string; number: string; isTombstone: string } {
  const isTombstone = stored.includes('tombstone') ? 'tombstone IS NOT NULL' : 'false';
  if (parts.length === 0) return { from: 'range(0)', number: '0::BIGINT', isTombstone };
  let next = 0;
  const firsts = parts.map(({ rows }) => {
    next += rows;
    return next - rows;
  });
  const files = parts.map(({ path }) => quoteText(path));
  return {
    from: `read_parquet([${files.join(', ')}], union_by_name = true, hive_partitioning = false)`,
    number: `[${firsts.join(', ')}][part.file_index::BIGINT + 1] + part.file_row_number`,
    isTombstone,
  };
}

export function fieldNamesOf({ places }: Manifest): string[] {
  return fieldsOf(shapesOf(places)[VALUE]!).map(([name]) => name);
}

/** Parts hold every value as it was written. The types are chosen here, once all the records have been measured. */
export function tableOf(manifest: Manifest, wanted: Wanted): SnapshotTable {
  const shapes = shapesOf(manifest.places);
  for (const type of manifest.schemas.value) declare(shapes[VALUE], type);
  for (const type of manifest.schemas.key) declare(shapes[KEY], type);
  const values = new StoredValues(manifest.stored);
  const fields = fieldColumns(manifest, shapes[VALUE]!, values, wanted);
  const described = recordColumns(manifest, values.typed(shapes[KEY]!));
  const taken = new Set(fields.map(({ name }) => name.toUpperCase()));
  const wants = wantsOf(wanted);
  const records = RECORD_COLUMNS.filter((name) => wants.recordColumn(name) && !taken.has(name));
  const columns = [
    ...fields.map((field) => ({ ...field, isField: true })),
    ...records.map((name) => ({ name, ...described[name], isField: false })),
  ];
  const { from, number, isTombstone } = rowsOf(manifest);
  const list = [
    ...columns.map(({ name, sql }) => `${sql} AS ${quoteName(name)}`),
    `${number} AS RIFFLE_ROW`,
    `${isTombstone} AS RIFFLE_TOMBSTONE`,
  ];
  return {
    select: `SELECT ${list.join(', ')} FROM ${from} AS part`,
    files: manifest.parts.map(({ path }) => path),
    columns: columns.map(({ name, type, isField }) => ({ name, type, isField })),
  };
}
