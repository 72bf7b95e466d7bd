import { type Cell, cellText } from '../../../shared/cell.ts';
import type { Column, Row } from '../../../shared/result.ts';
import type { QueryRequest } from '../../../shared/run.ts';
import type { Registry } from '../../registry/registry.ts';
import { RunReport } from '../../results/run-report.ts';
import type { ResultSink, SinkNeeds, TableChange } from '../../results/sink.ts';
import { TableStore } from '../../results/table-store.ts';
import type { Source } from '../../sources/source.ts';
import { EVERYTHING } from '../../sources/testing/records.ts';
import type { NewRecord } from '../../sources/writer.ts';
import { runQuery } from '../run-query.ts';
import { type Delivery, memorySource, type TestRecord } from './memory-source.ts';

interface Options extends Delivery, Partial<SinkNeeds> {
  registry?: Registry;
  /** In place of the ksql engine. */
  run?: typeof runQuery;
  /** Puts other sources around the records. */
  wrap?: (source: Source) => Source;
  request?: Partial<QueryRequest>;
  /** Rows cannot be taken back, as in a pipe. */
  piped?: boolean;
  /** A double of a writer puts records here. */
  written?: NewRecord[];
}

/** Numbers with digits of their own, objects and bytes show as `#text`, to tell them from strings. */
function plain(cell: Cell) {
  return typeof cell === 'object' && cell !== null ? `#${cellText(cell)}` : cell;
}

/** Runs a query on the topic `t`. A bare string is a record's value. */
export async function query(text: string, records: (string | TestRecord)[], options: Options = {}) {
  const { updates = 'coalesced', origins = false, piped = false } = options;
  const { source, requests } = memorySource(
    records.map((each) => (typeof each === 'string' ? { value: each } : each)),
    options,
  );
  let columns: readonly Column[] = [];
  let log: Row[] = [];
  let changes: TableChange[] = [];
  let table: TableStore | undefined;
  let begins = 0;
  const sink: ResultSink = {
    needs: { updates, origins },
    canRestart: () => !piped || log.length + changes.length === 0,
    begin(shape, first) {
      [columns, log, changes] = [first, [], []];
      table = shape.kind === 'table' ? new TableStore(shape.limit) : undefined;
      begins++;
    },
    setColumns(next) {
      columns = next;
    },
    append: (rows) => log.push(...rows),
    change(next) {
      changes.push(...next);
      table?.apply(next);
    },
    ready: async () => {},
  };
  const report = new RunReport();
  const writer = options.written && {
    prepare: async () => {},
    write: async (_, records) => void options.written.push(...records),
  };
  await (options.run ?? runQuery)(
    { text, range: EVERYTHING, ...options.request },
    {
      source: (options.wrap ?? ((same) => same))({ ...source, registry: options.registry }),
      sink,
      report,
      writer,
      signal: new AbortController().signal,
    },
  );
  return {
    rows: (table?.rows(0, table.rowCount) ?? log).map(({ cells }) => cells.map(plain)),
    changes: changes.map(({ cells }) => cells?.map(plain) ?? null),
    names: columns.map(({ name }) => name),
    types: columns.map(({ type }) => type.kind),
    origins: log.map(({ origin }) => origin),
    restarts: begins - 1,
    counts: report.counts,
    problems: report.problems,
    notices: report.notices,
    incomplete: report.incomplete,
    seek: requests.at(-1)?.seek,
    plan: report.plan,
    declarations: report.declarations,
  };
}

export async function rowsOf(...args: Parameters<typeof query>) {
  return (await query(...args)).rows;
}

/** A record of the fields given, at a time. */
export function at(timestamp: number, fields: object, partition = 0): TestRecord {
  return { timestamp, partition, value: JSON.stringify(fields) };
}
