import { RiffleError } from '../../../shared/errors.ts';
import { CHANGE_FIELD, isChangeLog, matchFields } from '../../../shared/feed.ts';
import type { Relation } from '../../../shared/feldera.ts';
import type { SqlType, StructField } from '../../../shared/types.ts';
import { memoized } from '../../engine/functions/memo.ts';
import { type JsonObject, type JsonValue, printJson } from '../../serdes/json/tree.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import type { FeedBatch } from './batches.ts';
import { placesKept, SCALAR_WRITERS, unwrapped, type ValueWriter } from './values.ts';

const NAMES_TOLD = 20;
const SHAPES_KEPT = 1000;

function listed(names: Iterable<string>): string {
  const all = [...names];
  return all.slice(0, NAMES_TOLD).join(', ') + (all.length > NAMES_TOLD ? ' and more' : '');
}

/** Writes rows as a table needs them, and notes the columns that only one side has, of which the server says nothing. */
export class RowWriter {
  private readonly table: Relation;
  private readonly leftOut = new Set<string>();
  private readonly narrowed = new Set<string>();
  private readonly unfilled: Set<string>;
  private readonly writeRow: (row: JsonObject) => string;
  private hasWritten = false;
  private isLog: boolean | undefined;

  constructor(table: Relation) {
    this.table = table;
    this.unfilled = new Set(table.columns.map(({ name }) => name));
    this.writeRow = this.objectWriter(table.columns, '');
  }

  /** That of the lines from `writeLine`. */
  get form(): FeedBatch['form'] {
    return this.isLog ? 'insert_delete' : 'raw';
  }

  get notices(): string[] {
    const { table, leftOut, unfilled, narrowed } = this;
    return [
      leftOut.size > 0 && `Left out, as ${table.name} has no such column: ${listed(leftOut)}.`,
      unfilled.size > 0 &&
        this.hasWritten &&
        `In no row, so NULL or the default in ${table.name}: ${listed(unfilled)}.`,
      narrowed.size > 0 && `Sent with more decimal places than ${table.name} keeps: ${listed(narrowed)}.`,
    ].filter((notice) => notice !== false);
  }

  /** As `matchFields`, for a source whose columns are known before its rows. One with none of the table's is refused. */
  match(fields: readonly string[], source: string, advice = ''): number[] {
    const { name, columns } = this.table;
    const matches = matchFields(columns, fields);
    if (fields.length === 0 || matches.some((index) => index >= 0)) return matches;
    throw new RiffleError('UNKNOWN_COLUMN', `${source} has none of the columns of ${name}, but ${listed(fields)}.`, {
      hint: `Columns are matched by name, and the table's are ${listed(columns.map((column) => column.name))}.${advice}`,
    });
  }

  /** Throws `Undecodable` for what the server would take as a row of NULLs. */
  write(row: JsonValue): string {
    if (!(row instanceof Map)) throw new Undecodable('It is not a JSON object.');
    const json = this.writeRow(row);
    if (json === '{}' && row.size > 0) throw new Undecodable(`It has none of the columns of ${this.table.name}.`);
    this.hasWritten = true;
    return json;
  }

  /** As `write`, but the rows of a change log, which the first one tells, become inserts and deletes. */
  writeLine(row: JsonValue): string {
    if (!(row instanceof Map)) return this.write(row);
    this.isLog ??= isChangeLog(this.table.columns, [...row.keys()]);
    const kind = row.get(CHANGE_FIELD);
    if (!this.isLog) return this.write(row);
    if (kind !== 'insert' && kind !== 'delete') throw new Undecodable(`${CHANGE_FIELD} is not "insert" or "delete".`);
    row.delete(CHANGE_FIELD);
    return `{"${kind}":${this.write(row)}}`;
  }

  private objectWriter(columns: readonly StructField[], path: string): (object: JsonObject) => string {
    const writers = columns.map(({ name, type }) => ({
      name,
      label: `${JSON.stringify(name)}:`,
      write: this.valueWriter(type, `${path}${name}.`),
    }));
    const planFor = memoized((shape: string) => {
      const fields: string[] = JSON.parse(shape);
      const matches = matchFields(columns, fields);
      for (const [index, field] of fields.entries()) {
        if (this.leftOut.size <= NAMES_TOLD && !matches.includes(index)) this.leftOut.add(path + field);
      }
      const plan = writers.flatMap((writer, index) => {
        const field = fields[matches[index]!];
        return field === undefined ? [] : { ...writer, field };
      });
      for (const { name } of plan) this.unfilled.delete(path + name);
      return plan;
    }, SHAPES_KEPT);
    return (object) => {
      const plan = planFor(JSON.stringify([...object.keys()]));
      return `{${plan.map(({ label, write, field }) => label + write(object.get(field)!)).join()}}`;
    };
  }

  /** A value that does not fit goes as it is, and the server gives the cause. */
  private valueWriter(type: SqlType, path: string): (value: JsonValue) => string {
    const write = SCALAR_WRITERS[type.kind] ?? this.nestedWriter(type, path);
    const places = placesKept(type);
    const tooFine = places === undefined ? undefined : new RegExp(`\\.\\d{${places}}0*[1-9]`);
    return (value) => {
      if (value === null) return 'null';
      const json = write(value);
      if (json && tooFine?.test(json)) this.narrowed.add(path.slice(0, -1));
      return json ?? printJson(value);
    };
  }

  private nestedWriter(type: SqlType, path: string): ValueWriter {
    const ofObject =
      (write: (object: JsonObject) => string): ValueWriter =>
      (value) => {
        const object = unwrapped(value);
        return object instanceof Map ? write(object) : undefined;
      };
    if (type.kind === 'STRUCT') return ofObject(this.objectWriter(type.fields, path));
    if (type.kind === 'MAP') {
      const write = this.valueWriter(type.value, path);
      return ofObject((map) => `{${Array.from(map, ([key, each]) => `${JSON.stringify(key)}:${write(each)}`).join()}}`);
    }
    if (type.kind !== 'ARRAY') return printJson;
    const write = this.valueWriter(type.element, path);
    return (value) => {
      const array = unwrapped(value);
      return Array.isArray(array) ? `[${array.map(write).join()}]` : undefined;
    };
  }
}
