import type { Cell } from '../../../shared/cell.ts';
import { expressionsOf, type SelectPlan } from '../../../shared/ksql/check/select.ts';
import type { Field, Typed } from '../../../shared/ksql/check/typed.ts';
import type { RecordOrigin } from '../../../shared/result.ts';
import { type Identity, identityOf } from '../../../shared/values/compare.ts';
import { isNull, type Value } from '../../../shared/values/value.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import { ABSENT } from '../../sources/record-batch.ts';
import type { Evaluator } from '../compile.ts';
import type { Runtime } from '../runtime.ts';
import { type Rows, type SpreadReader, sizeOfValues } from './rows.ts';

/** The values that a query reads of one or more records, out of their bytes. */
export interface Tuple {
  readonly values: readonly Value[];
  readonly time: number;
  /** A tombstone, of which only the key means anything. */
  readonly deleted: boolean;
  readonly origin: RecordOrigin | undefined;
}

const NO_CELLS: readonly Cell[] = [];

export function sizeOfTuple({ values, origin }: Tuple): number {
  return 120 + sizeOfValues(values) + (origin ? 200 : 0);
}

/** Where a tuple holds each field: the sources' fields side by side, in the order of FROM. */
export class TupleLayout<Record> {
  private readonly fields: readonly (readonly Field[])[];
  private readonly spreads: readonly (SpreadReader<Record> | undefined)[];
  private readonly sources: readonly Rows<Record>[];
  private readonly runtime: Runtime;

  constructor(plan: SelectPlan, sources: readonly Rows<Record>[], runtime: Runtime) {
    const fields = new Map(
      expressionsOf(plan).flatMap((each) => (each.kind === 'field' ? [[each.id, each] as const] : [])),
    );
    this.sources = sources;
    this.runtime = runtime;
    this.fields = sources.map((_, index) => [...fields.values()].filter(({ source }) => source === index));
    this.spreads = sources.map((rows, index) =>
      plan.spreads.some(({ source }) => source === index) ? rows.spread(index) : undefined,
    );
  }

  /** How many values the sources from `first` up to `end` take. A spread's cells take one, after the fields. */
  width(first: number, end: number): number {
    return this.fields
      .slice(first, end)
      .reduce((total, fields, index) => total + fields.length + (this.spreads[first + index] ? 1 : 0), 0);
  }

  maker(source: number, keepsOrigin: boolean): (record: Record) => Tuple {
    const rows = this.sources[source]!;
    const spread = this.spreads[source];
    const readers = this.fields[source]!.map((field) => rows.read(field)!);
    if (spread) readers.push((record) => spread.cells(record));
    return (record) => ({
      values: readers.map((read) => read(record)),
      time: rows.timestamp(record),
      deleted: rows.isDeleted(record),
      origin: keepsOrigin ? rows.origin(record) : undefined,
    });
  }

  /** For tuples whose values start with those of the source `first`. */
  rows(first: number): Rows<Tuple> {
    return {
      read: (expression) => {
        if (expression.kind !== 'field') return undefined;
        const slot =
          this.width(first, expression.source) +
          this.fields[expression.source]!.findIndex(({ id }) => id === expression.id);
        return ({ values }) => values[slot];
      },
      time({ time }) {
        if (time === ABSENT) throw new Undecodable('The record has no timestamp.');
        return time;
      },
      timestamp: ({ time }) => time,
      isDeleted: ({ deleted }) => deleted,
      origin: ({ origin }) => origin,
      spread: (source) => {
        const slot = this.width(first, source + 1) - 1;
        return {
          names: this.spreads[source]!.names,
          cells: ({ values }) => (values[slot] as Cell[] | null) ?? NO_CELLS,
        };
      },
    };
  }

  /** What equal keys share; `null` where the key is NULL, which equals nothing. */
  identity(expressions: readonly Typed[], first: number): (tuple: Tuple) => Identity {
    const { read } = this.rows(first);
    const parts: Evaluator<Tuple>[] = expressions.map((expression) => this.runtime.compile(expression, read));
    const [only] = parts;
    if (only && parts.length === 1) return (tuple) => identityOf(only(tuple));
    return (tuple) => {
      const values = parts.map((part) => part(tuple));
      return values.every(isNull) ? null : identityOf(values);
    };
  }
}

/** A table's rows by key. */
export class TupleStore {
  private readonly tuples = new Map<Identity, Tuple>();
  private readonly meter: { bytes: number };

  constructor(meter: { bytes: number }) {
    this.meter = meter;
  }

  get(key: Identity): Tuple | undefined {
    return this.tuples.get(key);
  }

  /** Returns the row that this one replaces or deletes. */
  put(key: Identity, tuple: Tuple): Tuple | undefined {
    const before = this.tuples.get(key);
    if (tuple.deleted) this.tuples.delete(key);
    else this.tuples.set(key, tuple);
    this.meter.bytes += (tuple.deleted ? 0 : sizeOfTuple(tuple)) - (before ? sizeOfTuple(before) : 0);
    return before;
  }
}
