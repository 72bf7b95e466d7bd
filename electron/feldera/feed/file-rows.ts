import type { Relation, RelationColumn } from '../../../shared/feldera.ts';
import type { ColumnType } from '../../../shared/file-choices.ts';
import type { FileSource } from '../../../shared/files.ts';
import { isNumeric, type SqlType } from '../../../shared/types.ts';
import { openInput } from '../../files/bytes/open-input.ts';
import { type Content, openContent } from '../../files/content.ts';
import { changesIn, partsOfChange, treeOf } from '../../files/json/changes.ts';
import { jsonValues, openRecords } from '../../files/open-records.ts';
import { refusal } from '../../files/read.ts';
import { type Opening, positionIn, quietPass, type Records } from '../../files/records.ts';
import { howToSet } from '../../files/settings.ts';
import type { JsonObject, JsonValue } from '../../serdes/json/tree.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import { scoped } from '../../system/signals.ts';
import { Batcher, type TakeBatch } from './batches.ts';
import { RowWriter } from './row-writer.ts';
import { unwrapped } from './values.ts';

const CELL_TYPES: Partial<Record<SqlType['kind'], ColumnType>> = {
  BOOLEAN: 'boolean',
  DATE: 'date',
  TIME: 'time',
  TIMESTAMP: 'timestamp',
};

interface Rows {
  readonly records: Records;
  /** Makes a record ready to be written as a row. */
  prepare?(record: JsonObject): JsonObject;
}

/** The table gives each cell its type, so that text which looks like a number or a date stays as it is written. */
async function csvRows(
  file: FileSource,
  content: Content,
  table: Relation,
  writer: RowWriter,
  opening: Opening,
): Promise<Rows> {
  const { layoutOf } = await import('../../files/csv/layout.ts');
  const { names, header } = await layoutOf(file, content, opening.signal);
  const advice = ` A file with no header is taken in that order: ${howToSet('headerRow', '0')}`;
  const matches = header ? writer.match(names, content.input.label, advice) : table.columns.map((_, index) => index);
  const columns = new Map<string, RelationColumn>();
  for (const [index, column] of table.columns.entries()) {
    const name = names[matches[index]!];
    if (name !== undefined) columns.set(name, column);
  }
  const columnTypes = Object.fromEntries(
    Array.from(columns, ([name, { type }]) => [name, isNumeric(type) ? 'number' : (CELL_TYPES[type.kind] ?? 'text')]),
  );
  const records = await openRecords({ ...file, columnTypes }, content, opening);
  const open = records.ambiguities?.find(({ column }) => columns.has(column));
  if (open) throw refusal(open, false);

  function fitted(cell: JsonValue, { type, nullable }: RelationColumn): JsonValue {
    if (type.kind === 'JSON') return unwrapped(cell);
    // An empty cell is no value, except where text has to have one.
    return cell === null && type.kind === 'STRING' && !nullable && file.nullText === undefined ? '' : cell;
  }
  const prepare = (record: JsonObject): JsonObject => {
    const row: JsonObject = new Map();
    for (const [name, cell] of record) {
      const column = columns.get(name);
      row.set(column?.name ?? name, column ? fitted(cell, column) : cell);
    }
    return row;
  };
  return { records, prepare };
}

async function openRows(...[file, content, table, writer, opening]: Parameters<typeof csvRows>): Promise<Rows> {
  const { format, input } = content;
  if (format === 'csv' || format === 'tsv') return csvRows(file, content, table, writer, opening);
  // Each change goes to the table, since a delete may be of a row that only the table has.
  if (format === 'changes') return { records: await jsonValues(content) };
  const records = await openRecords(file, content, opening);
  if (records.ambiguities?.[0]) throw refusal(records.ambiguities[0]);
  if (format === 'parquet') writer.match(records.columns?.map(({ name }) => name) ?? [], input.label);
  return { records };
}

async function readRows(
  file: FileSource,
  content: Content,
  table: Relation,
  take: TakeBatch,
  opening: Opening,
): Promise<void> {
  const { label } = content.input;
  const writer = new RowWriter(table);
  const { records, prepare } = await openRows(file, content, table, writer, opening);
  const holdsChanges = content.format === 'changes';
  const notices: string[] = [];
  let fraction = 0;
  const unit = `${label}, ${records.unit}`;
  const batcher = new Batcher(take, () => ({
    form: holdsChanges ? 'insert_delete' : writer.form,
    unit,
    fraction,
    notices: [...notices, ...writer.notices],
  }));

  function addRecord(bytes: Buffer, offset: number): void {
    const attempt = (work: () => void): void => {
      try {
        work();
      } catch (error) {
        if (!(error instanceof Undecodable)) throw error;
        const position = positionIn(label, records.unit, offset);
        batcher.refuse({ offset, position, cause: error.cause, text: bytes.toString() });
      }
    };
    const addChange = (change: JsonValue): void => {
      const lines = partsOfChange(change).map(([kind, row]) => `{"${kind}":${writer.write(row)}}`);
      for (const line of lines) batcher.add(line, offset);
    };
    attempt(() => {
      const record = treeOf(bytes);
      if (!holdsChanges)
        batcher.add(writer.writeLine(prepare && record instanceof Map ? prepare(record) : record), offset);
      else for (const change of changesIn(record)) attempt(() => addChange(change));
    });
  }

  const batches = records.batches({
    signal: opening.signal,
    progress: (done) => (fraction = done),
    notice: (text) => notices.push(text),
    broken: (offset, { position, cause, bytes }) =>
      batcher.refuse({ offset, position, cause, text: Buffer.from(bytes).toString() }),
  });
  for await (const batch of batches) {
    opening.signal.throwIfAborted();
    for (let index = 0; index < batch.count; index++) addRecord(batch.value(index)!, batch.nearestOffset(index));
    await batcher.flush();
  }
  await batcher.finish();
}

/** Hands over a file's rows, written for `table`. It may load DuckDB, so in the app it runs in a run's process. */
export async function readFileRows(
  source: FileSource,
  table: Relation,
  take: TakeBatch,
  signal: AbortSignal,
): Promise<void> {
  const file = { ...source, keyColumn: undefined };
  const cleanups: (() => Promise<void>)[] = [];
  try {
    await scoped([signal], async (lifetime) => {
      const input = await openInput(file.path, lifetime);
      cleanups.push(() => input.close());
      const opening: Opening = { ...quietPass(lifetime), defer: (cleanup) => cleanups.push(cleanup) };
      await readRows(file, await openContent(file, input, lifetime), table, take, opening);
    });
  } finally {
    await Promise.allSettled(cleanups.map((cleanup) => cleanup()));
  }
}
