import type { ColumnType, DateOrder, DecimalMark } from '../../../shared/file-choices.ts';
import type { FileAmbiguity } from '../../../shared/files.ts';
import type { KnownColumn } from '../../sources/source.ts';
import { dayInWords } from './dates.ts';
import { numberJson } from './numbers.ts';
import type { Tally } from './tally.ts';
import { type CellWriter, cellWriter, type Spelling } from './writers.ts';

export interface TypedColumn {
  readonly known: KnownColumn;
  readonly type: ColumnType;
  readonly write: CellWriter;
}

export interface Settled {
  /** One for each tally. */
  readonly columns: readonly TypedColumn[];
  readonly spelling: Spelling;
  readonly ambiguities: readonly FileAmbiguity[];
}

export interface Tallied {
  readonly name: string;
  readonly tally: Tally;
}

function onlyOne<Value>(values: readonly Value[]): Value | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

function ambiguityOf({ name, tally }: Tallied, place: string): FileAmbiguity {
  const { text } = tally.doubt!;
  const isNumber = tally.type === 'number';
  const choices = isNumber
    ? tally.marks.map((value) => ({ value, reading: numberJson(text, value)! }))
    : tally.orders.map((value) => ({ value, reading: dayInWords(tally.readMoment(text).days[value]!) }));
  const readings = [...new Set(choices.map(({ reading }) => reading))].join(' or ');
  return {
    message: `${place}: "${text}" in the column ${name} could be ${readings}.`,
    column: name,
    setting: isNumber ? 'decimalMark' : 'dateOrder',
    choices,
  };
}

/** Gives each column its type. What one column leaves open, the file's other columns may settle. */
export function settle(
  tallied: readonly Tallied[],
  delimiter: string | undefined,
  placeOf: (offset: number) => string,
): Settled {
  const tallies = tallied.map(({ tally }) => tally).filter(({ isEmpty }) => !isEmpty);
  const marks = tallies.flatMap((tally) => (tally.type === 'number' ? (onlyOne(tally.marks) ?? []) : []));
  const orders = tallies.flatMap((tally) => onlyOne(tally.orders) ?? []);
  const spelling = { decimalMark: onlyOne(marks), dateOrder: onlyOne(orders) };

  function markOf({ marks: own, doubt }: Tally): DecimalMark | undefined {
    if (own.length === 1 || !doubt) return own[0];
    if (delimiter === ';' || doubt.text.includes(',')) return spelling.decimalMark;
    // Semicolons tell of a country where 1.234 may be a thousand and more. Without them, it takes a decimal comma.
    if (!marks.includes(',')) return '.';
    return delimiter === ',' ? undefined : spelling.decimalMark;
  }

  function orderOf({ orders: own, doubt }: Tally): DateOrder | undefined {
    return own.length === 1 || !doubt ? own[0] : own.find((order) => order === spelling.dateOrder);
  }

  const ambiguities: FileAmbiguity[] = [];
  const columns = tallied.map(({ name, tally }): TypedColumn => {
    const { type, sqlType } = tally;
    const own = { decimalMark: markOf(tally), dateOrder: orderOf(tally) };
    const isOpen = type === 'number' ? !own.decimalMark : (type === 'date' || type === 'timestamp') && !own.dateOrder;
    if (isOpen) ambiguities.push(ambiguityOf({ name, tally }, placeOf(tally.doubt!.offset)));
    // Beside decimal points, "1,2" is a list.
    const isList =
      type === 'number' && !tally.chosen && own.decimalMark === ',' && delimiter === ',' && marks.includes('.');
    if (isOpen || isList) return { known: { name, type: 'VARCHAR' }, type: 'text', write: cellWriter('text', {}) };
    return { known: { name, type: sqlType }, type, write: cellWriter(type, own) };
  });
  return { columns, spelling, ambiguities };
}
