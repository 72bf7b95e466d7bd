import {
  type ColumnType,
  DATE_ORDERS,
  type DateOrder,
  DECIMAL_MARKS,
  type DecimalMark,
} from '../../../shared/file-choices.ts';
import { type Moment, momentReader, readClock } from './dates.ts';
import { losesAsNumber, mayBeLabel, numberJson, WHOLE_NUMBER } from './numbers.ts';
import type { Spelling } from './writers.ts';

/** A value that could be read in more than one way. */
export interface Doubt {
  readonly text: string;
  /** Its offset, as a record's. */
  readonly offset: number;
}

const BOOLEAN = /^(?:true|false)$/i;
/** "09:30:00." */
const CLOCK_LENGTH = 9;

/** What all of a column's values allow it to be. Where its type was chosen, values of other kinds do not count. */
export class Tally {
  /** The marks under which every value is a number, and the orders in which every value is a date. */
  marks: readonly DecimalMark[];
  orders: readonly DateOrder[];
  doubt: Doubt | undefined;
  isEmpty = true;
  readonly chosen: ColumnType | undefined;
  readonly readMoment: (text: string) => Moment;
  private isBoolean: boolean;
  private isTime: boolean;
  private isLabel = true;
  private hasClock = false;
  private hasZone = false;
  private fractionDigits = 0;

  constructor(chosen: ColumnType | undefined, { decimalMark, dateOrder }: Spelling) {
    const may = (...types: ColumnType[]): boolean => chosen === undefined || types.includes(chosen);
    this.chosen = chosen;
    this.marks = may('number') ? DECIMAL_MARKS.filter((mark) => mark === (decimalMark ?? mark)) : [];
    this.orders = may('date', 'timestamp') ? DATE_ORDERS.filter((order) => order === (dateOrder ?? order)) : [];
    this.isBoolean = chosen === undefined;
    this.isTime = may('time');
    this.readMoment = momentReader(dateOrder);
  }

  get type(): ColumnType {
    if (this.chosen) return this.chosen;
    if (this.isEmpty) return 'text';
    if (this.marks.length > 0) return this.isLabel ? 'text' : 'number';
    if (this.orders.length > 0) return this.hasClock ? 'timestamp' : 'date';
    return this.isTime ? 'time' : this.isBoolean ? 'boolean' : 'text';
  }

  /** DuckDB's type, where JSON does not tell it. A time that is finer than any of them stays text. */
  get sqlType(): string | undefined {
    const { type, fractionDigits, hasZone } = this;
    if (type === 'number' || type === 'boolean') return undefined;
    if (type === 'date') return 'DATE';
    if (type === 'time' && fractionDigits <= 6) return 'TIME';
    if (type === 'timestamp' && fractionDigits <= 6) return hasZone ? 'TIMESTAMPTZ' : 'TIMESTAMP';
    return type === 'timestamp' && fractionDigits <= 9 && !hasZone ? 'TIMESTAMP_NS' : 'VARCHAR';
  }

  /** `text` is trimmed, and not empty. */
  add(text: string, offset: number): void {
    this.isEmpty = false;
    if (this.marks.length > 0) this.addNumber(text, offset);
    if (this.orders.length > 0) this.addMoment(text, offset);
    if (this.isBoolean) this.isBoolean = BOOLEAN.test(text);
    if (this.isTime) {
      // 10:30 may be a score or a length of time.
      const clock = readClock(text);
      this.isTime = this.chosen !== undefined || clock === text;
      if (clock) this.noteFraction(clock);
    }
  }

  /** The file says so, whatever the values look like. A type that was chosen still counts. */
  takeAsText(): void {
    if (this.chosen) return;
    this.marks = [];
    this.orders = [];
    this.isBoolean = false;
    this.isTime = false;
  }

  private addNumber(text: string, offset: number): void {
    this.isLabel &&= mayBeLabel(text);
    if (WHOLE_NUMBER.test(text)) return;
    const [first, second] = this.marks;
    const asFirst = numberJson(text, first!);
    const asSecond = second && numberJson(text, second);
    if (!this.chosen && (!(asFirst || asSecond) || losesAsNumber(text))) this.marks = [];
    else if (!second || asFirst === asSecond) return;
    else if (asFirst && asSecond) this.doubt ??= { text, offset };
    else this.marks = [asFirst ? first! : second];
  }

  private addMoment(text: string, offset: number): void {
    const { days, clock, zone } = this.readMoment(text);
    if (!days.dmy || days.dmy !== days.mdy || days.dmy !== days.ymd) {
      const orders = this.orders.filter((order) => days[order]);
      if (orders.length === 0 && this.chosen) return;
      this.orders = orders;
      if (orders.some((order) => days[order] !== days[orders[0]!])) this.doubt ??= { text, offset };
    }
    if (zone) this.hasZone = true;
    if (clock) {
      this.hasClock = true;
      this.noteFraction(clock);
    }
  }

  private noteFraction(clock: string): void {
    if (clock.length - CLOCK_LENGTH <= this.fractionDigits) return;
    this.fractionDigits = Math.max(this.fractionDigits, clock.replace(/(?<!0)0+$/, '').length - CLOCK_LENGTH);
  }
}
