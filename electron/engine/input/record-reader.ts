import { type Cell, cellText } from '../../../shared/cell.ts';
import { assertNever } from '../../../shared/errors.ts';
import { fieldName } from '../../../shared/ksql/check/access.ts';
import { type SourceDefinition, storedValues } from '../../../shared/ksql/check/definitions.ts';
import type { SourcePlan } from '../../../shared/ksql/check/select.ts';
import type { FieldName } from '../../../shared/ksql/check/shape.ts';
import {
  type Expectation,
  type Field,
  JSON_TYPE,
  type PseudoColumn,
  type Typed,
  type WindowBound,
} from '../../../shared/ksql/check/typed.ts';
import type { RecordOrigin } from '../../../shared/result.ts';
import { isInferred, type SqlType } from '../../../shared/types.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { fromBigInt } from '../../../shared/values/exact.ts';
import { isNull, type Value } from '../../../shared/values/value.ts';
import { bytesToCell } from '../../serdes/bytes.ts';
import { type ColumnsDecoder, columnsDecoder, splitWindow } from '../../serdes/columns.ts';
import { declaredReader, type TokenReader } from '../../serdes/json/declared.ts';
import { FieldTree } from '../../serdes/json/fields.ts';
import { isNumberStart, readCell, readExact } from '../../serdes/json/tokens.ts';
import { jsonText } from '../../serdes/json/writer.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import { ABSENT, type RecordBatch } from '../../sources/record-batch.ts';
import type { Evaluator } from '../compile.ts';
import { meetExpectation } from '../expectations.ts';
import type { Rows, SpreadReader } from '../operators/rows.ts';
import type { Sample } from '../sample.ts';
import type { Cursor } from './cursor.ts';
import { originalOf, wholeValue } from './decoded-batch.ts';
import { byMinutes } from './minute-clock.ts';
import { spreadReader } from './spread.ts';
import { timeCell, timeReader } from './time-reader.ts';
import type { TopicDecoding } from './topic-decoding.ts';

function recordTime({ batch, index }: Cursor): number {
  const time = batch.timestamp(index);
  return time === ABSENT ? Number.NaN : time;
}

function headersReader(name: string | undefined): Evaluator<Cursor> {
  const copy = (bytes: Buffer | null | undefined): Value => (bytes ? Buffer.from(bytes) : null);
  if (name === undefined) return ({ batch, index }) => batch.headers(index).map(([key, value]) => [key, copy(value)]);
  return ({ batch, index }) => copy(batch.headers(index).findLast(([key]) => key === name)?.[1]);
}

/** Reads columns from the record at a cursor, decoding each only when an expression asks for it. */
export class RecordReader implements Rows<Cursor> {
  readonly fields: FieldTree;
  /** NaN where the record has none. */
  readonly eventTime: (cursor: Cursor) => number;
  /** `*` shows the value whole, as one column. */
  spreadsWhole = false;
  /** Its records lie on the connection, and so have positions worth showing. */
  hasOrigins = false;
  decoding: TopicDecoding | undefined = undefined;
  private readonly definition: SourceDefinition;
  private readonly asServer: boolean;
  private readonly timeField: { readonly name: string; readonly read: (cursor: Cursor) => Cell } | undefined;
  private readonly decodeValue: ColumnsDecoder;
  private decodeKey: (cursor: Cursor) => readonly Value[];

  constructor({ definition, timeField }: SourcePlan, readsAll: boolean, sample: Sample, asServer: boolean) {
    this.definition = definition;
    this.asServer = asServer;
    this.fields = new FieldTree(readsAll);
    this.decodeValue = columnsDecoder(definition.valueFormat, storedValues(definition), 'The value');
    const decodeKey = columnsDecoder(definition.keyFormat, definition.keys, 'The key');
    const isUndeclared = definition.keys[0]?.type.kind === 'JSON';
    this.decodeKey = ({ batch, index }) => {
      const key = batch.key(index);
      const decoder = definition.keyFormat.decoder && this.decoding?.keys;
      if (key && decoder) {
        const { cell, fault } = decoder.decode(originalOf(batch), index);
        if (fault !== undefined) throw new Undecodable(fault);
        return isUndeclared ? [cell] : decodeKey(Buffer.from(jsonText(cell, JSON_TYPE, 'topic')));
      }
      return key ? decodeKey(definition.window ? splitWindow(key, definition.window).key : key) : [];
    };
    if (!timeField) {
      this.eventTime = recordTime;
      return;
    }
    const { type, name } = timeField;
    const readValue = this.field(timeField);
    const read = (cursor: Cursor): Cell => timeCell(readValue(cursor), type);
    const timeOf = timeReader(type, definition.timestamp?.format, asServer, sample);
    this.timeField = { name, read };
    const { place } = timeField;
    const eventTime = (cursor: Cursor): number =>
      cursor.isTombstone && place.in !== 'key' ? recordTime(cursor) : timeOf(read(cursor));
    const isText = type.kind === 'JSON' || type.kind === 'STRING';
    const mayBeIso = isText && place.in === 'value' && definition.timestamp?.format === undefined;
    this.eventTime = mayBeIso ? byMinutes(this.fields.want(place.path), eventTime) : eventTime;
  }

  /** For records that have no keys. */
  takeKeysFromFields(): void {
    const readers = this.definition.keys.map(({ name, type }) =>
      this.valueField([fieldName({ text: name, quoted: true })], type, name),
    );
    this.decodeKey = (cursor) => readers.map((read) => read(cursor));
  }

  keyColumns(cursor: Cursor): readonly Value[] {
    cursor.keyColumns ??= this.decodeKey(cursor);
    return cursor.keyColumns;
  }

  read(expression: Typed): Evaluator<Cursor> | undefined {
    if (expression.kind === 'field') return this.field(expression);
    return expression.kind === 'expect' ? this.number(expression) : undefined;
  }

  time(cursor: Cursor): number {
    const time = this.eventTime(cursor);
    if (!Number.isNaN(time)) return time;
    if (!this.timeField) throw new Undecodable('The record has no timestamp.');
    const found = this.timeField.read(cursor);
    const fault = isNull(found) ? 'has no value' : `cannot be read as a time: ${excerpt(cellText(found))}`;
    throw new Undecodable(`The time field ${this.timeField.name} ${fault}.`);
  }

  timestamp(cursor: Cursor): number {
    if (this.timeField && !cursor.isTombstone) return this.time(cursor);
    const time = this.eventTime(cursor);
    return Number.isNaN(time) ? ABSENT : time;
  }

  isDeleted(cursor: Cursor): boolean {
    return cursor.isTombstone;
  }

  origin({ batch, index, isTombstone }: Cursor): RecordOrigin | undefined {
    if (!this.hasOrigins) return undefined;
    const timestamp = batch.timestamp(index);
    return {
      partition: batch.partition,
      offset: batch.offset(index).toString(),
      timestamp: timestamp === ABSENT ? null : timestamp,
      key: this.wholeKey(batch, index),
      headers: batch.headers(index).map(([name, value]) => [name, bytesToCell(value)]),
      tombstone: isTombstone,
    };
  }

  spread(): SpreadReader<Cursor> {
    if (!this.spreadsWhole) return spreadReader(this.definition, this.fields);
    return { names: ['ROWVAL'], cells: ({ batch, index }) => [wholeValue(batch, index)] };
  }

  private wholeKey(batch: RecordBatch, index: number): Cell {
    const decoder = this.decoding?.keys;
    return decoder ? decoder.decode(originalOf(batch), index).cell : bytesToCell(batch.key(index));
  }

  private field({ place, type, name }: Field): Evaluator<Cursor> {
    switch (place.in) {
      case 'record':
        return this.recordColumn(place.name);
      case 'value':
        return this.valueField(place.path, type, name);
      case 'headers':
        return headersReader(place.name);
      case 'key':
        return (cursor) => this.keyColumns(cursor)[place.index] ?? null;
      default:
        return (cursor) => {
          cursor.valueColumns ??= cursor.isTombstone ? [] : this.decodeValue(cursor.batch.value(cursor.index)!);
          return cursor.valueColumns[place.index] ?? null;
        };
    }
  }

  private valueField(path: readonly FieldName[], type: SqlType, name: string): Evaluator<Cursor> {
    return type.kind === 'JSON'
      ? this.token(path, readCell, undefined)
      : this.token(path, declaredReader(type, name, this.asServer), null);
  }

  private token(path: readonly FieldName[], read: TokenReader, whenMissing: null | undefined): Evaluator<Cursor> {
    const field = this.fields.want(path);
    return ({ scanner }) => {
      const slot = scanner.find(field);
      return slot < 0 ? whenMissing : read(scanner.json, scanner.start(slot), scanner.end(slot));
    };
  }

  /** A number that is computed on need not keep its spelling, which saves making a Cell of `12.50`. */
  private number(expectation: Expectation): Evaluator<Cursor> | undefined {
    const [field] = expectation.args;
    if (field?.kind !== 'field' || field.place.in !== 'value' || !isInferred(expectation.type) || expectation.strict)
      return undefined;
    const read: TokenReader = (json, start, end) =>
      (isNumberStart(json.bytes[start]!) ? readExact(json, start, end) : undefined) ??
      meetExpectation(expectation, readCell(json, start, end));
    return this.token(field.place.path, read, null);
  }

  private recordColumn(name: PseudoColumn | WindowBound): Evaluator<Cursor> {
    switch (name) {
      case 'ROWTIME':
        return (cursor) => {
          const time = this.timestamp(cursor);
          return time === ABSENT ? null : time;
        };
      case 'ROWPARTITION':
        return ({ batch }) => batch.partition;
      case 'ROWOFFSET':
        return ({ batch, index }) => fromBigInt(batch.offset(index));
      case 'ROWKEY':
        return ({ batch, index }) => this.wholeKey(batch, index);
      case 'ROWVAL':
        return ({ batch, index }) => wholeValue(batch, index);
      case 'WINDOWSTART':
      case 'WINDOWEND':
        return ({ batch, index }) => {
          const key = batch.key(index);
          return key && splitWindow(key, this.definition.window!)[name === 'WINDOWSTART' ? 'start' : 'end'];
        };
      default:
        return assertNever(name);
    }
  }
}
