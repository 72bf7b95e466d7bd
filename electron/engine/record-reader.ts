import { type Cell, cellText } from '../../shared/cell.ts';
import { assertNever } from '../../shared/errors.ts';
import type { SelectPlan } from '../../shared/ksql/check/select.ts';
import type { FieldName } from '../../shared/ksql/check/shape.ts';
import type { Expectation, Field, PseudoColumn, Typed } from '../../shared/ksql/check/typed.ts';
import { isNumeric } from '../../shared/types.ts';
import { excerpt } from '../../shared/values/cast.ts';
import { eventTimeOf, looksLikeSeconds, nearsSeconds } from '../../shared/values/event-time.ts';
import { fromBigInt } from '../../shared/values/exact.ts';
import { isNull } from '../../shared/values/value.ts';
import { bytesToCell } from '../serdes/bytes.ts';
import { declaredReader, type TokenReader } from '../serdes/json/declared.ts';
import { FieldTree } from '../serdes/json/fields.ts';
import { isNumberStart, readCell, readExact } from '../serdes/json/tokens.ts';
import { keyReader } from '../serdes/keys.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import { ABSENT } from '../sources/record-batch.ts';
import { toCell } from './cells.ts';
import type { Evaluator } from './compile.ts';
import type { Cursor } from './cursor.ts';
import { meetExpectation } from './expectations.ts';
import { type Sample, SampleRevised } from './sample.ts';

/** Reads columns from the record at a cursor, decoding each only when an expression asks for it. */
export class RecordReader {
  readonly fields: FieldTree;
  /** NaN where the record has none. */
  readonly eventTime: (cursor: Cursor) => number;
  private readonly plan: SelectPlan;
  private readonly readTimeField: ((cursor: Cursor) => Cell) | undefined;

  constructor(plan: SelectPlan, sample: Sample) {
    this.plan = plan;
    this.fields = new FieldTree(plan.discoverAt !== undefined);
    const { timeField } = plan;
    if (!timeField) {
      this.eventTime = recordTime;
      return;
    }
    const read = this.field(timeField);
    const readTimeField = (cursor: Cursor): Cell => toCell(read(cursor), timeField.type);
    let tookSeconds = false;
    this.readTimeField = readTimeField;
    this.eventTime = (cursor) => {
      if (cursor.isTombstone) return recordTime(cursor);
      const cell = readTimeField(cursor);
      if (typeof cell === 'number' && nearsSeconds(cell) && !sample.countsMillis) {
        sample.countsMillis = true;
        if (tookSeconds) throw new SampleRevised();
      }
      if (typeof cell !== 'number' || !looksLikeSeconds(cell)) return eventTimeOf(cell);
      tookSeconds = !sample.countsMillis;
      return tookSeconds ? eventTimeOf(cell) : Math.floor(cell);
    };
  }

  read(expression: Typed): Evaluator<Cursor> | undefined {
    if (expression.kind === 'field') return this.field(expression);
    return expression.kind === 'expect' ? this.number(expression) : undefined;
  }

  /** A record that a query needs the time of, and that has none, is undecodable. */
  requireEventTime(cursor: Cursor): number {
    const time = this.eventTime(cursor);
    if (!Number.isNaN(time)) return time;
    if (!this.readTimeField) throw new Undecodable('The record has no timestamp.');
    const found = this.readTimeField(cursor);
    const fault = isNull(found) ? 'has no value' : `is neither ISO-8601 nor an epoch time: ${excerpt(cellText(found))}`;
    throw new Undecodable(`The time field ${this.plan.timeField?.name} ${fault}.`);
  }

  private field({ place, type, name }: Field): Evaluator<Cursor> {
    if (place.in === 'record') return this.pseudoColumn(place.name);
    if (place.in === 'value') {
      return type.kind === 'JSON'
        ? this.token(place.path, readCell, undefined)
        : this.token(place.path, declaredReader(type, name), null);
    }
    const read = keyReader(this.plan.stream.keyFormat, type, name);
    return ({ batch, index }) => {
      const key = batch.key(index);
      return key && read(key);
    };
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
    if (field?.kind !== 'field' || field.place.in !== 'value' || !isNumeric(expectation.type) || expectation.strict)
      return undefined;
    const read: TokenReader = (json, start, end) =>
      (isNumberStart(json.bytes[start]!) ? readExact(json, start, end) : undefined) ??
      meetExpectation(expectation, readCell(json, start, end));
    return this.token(field.place.path, read, null);
  }

  private pseudoColumn(name: PseudoColumn): Evaluator<Cursor> {
    switch (name) {
      case 'ROWTIME':
        return (cursor) => {
          const time = this.eventTime(cursor);
          return Number.isNaN(time)
            ? this.readTimeField && !cursor.isTombstone
              ? this.requireEventTime(cursor)
              : null
            : time;
        };
      case 'ROWPARTITION':
        return ({ batch }) => batch.partition;
      case 'ROWOFFSET':
        return ({ batch, index }) => fromBigInt(batch.offset(index));
      case 'ROWKEY':
        return ({ batch, index }) => bytesToCell(batch.key(index));
      case 'ROWVAL':
        return ({ batch, index }) => bytesToCell(batch.value(index));
      default:
        return assertNever(name);
    }
  }
}

function recordTime({ batch, index }: Cursor): number {
  const time = batch.timestamp(index);
  return time === ABSENT ? Number.NaN : time;
}
