import type { RecordFilter } from '../../shared/browse.ts';
import { type Cell, cellText } from '../../shared/cell.ts';
import { assertNever } from '../../shared/errors.ts';
import { compareExact, type Exact, parseExact } from '../../shared/values/exact.ts';
import { unescaped } from '../serdes/json/unescaped.ts';
import { cellAt, headerCell } from './fields.ts';
import type { OnFault, RecordTest } from './record-test.ts';
import { textPattern } from './search/pattern.ts';
import { searchTest } from './search/record-search.ts';

type Operand = NonNullable<Cell>;

function kindOf(cell: Operand): string {
  return typeof cell === 'object' ? cell.kind : typeof cell;
}

function numberOf(cell: Operand): Exact | undefined {
  const kind = kindOf(cell);
  return kind === 'number' || kind === 'string' ? parseExact(cellText(cell)) : undefined;
}

/**
 * Gives the sign of a cell's difference from the operand, or NaN where they have no order. Against a number, text that
 * spells one counts as that number: a header can hold it in no other way.
 */
function orderAgainst(operand: Operand): (cell: Operand) => number {
  if (typeof operand === 'string') {
    return (cell) => (typeof cell !== 'string' ? Number.NaN : cell < operand ? -1 : cell > operand ? 1 : 0);
  }
  const number = numberOf(operand);
  return (cell) => {
    const other = numberOf(cell);
    return number === undefined || other === undefined ? Number.NaN : compareExact(other, number);
  };
}

/** Text equals whatever is spelt like it: someone who types `key = 1001` cannot know that the key is text. */
function equalTo(operand: Operand): (cell: Cell) => boolean {
  const [kind, text, order] = [kindOf(operand), cellText(operand), orderAgainst(operand)];
  return (cell) => {
    if (cell === null || cell === undefined) return false;
    if (typeof cell === 'string') return cell === text;
    return kindOf(cell) === kind && (cellText(cell) === text || (kind === 'number' && order(cell) === 0));
  };
}

function cellTest(filter: RecordFilter): (cell: Cell) => boolean {
  const isPresent = (cell: Cell): cell is Operand => cell !== null && cell !== undefined;
  switch (filter.test) {
    case 'isNull':
      return (cell) => !isPresent(cell);
    case 'isNotNull':
      return isPresent;
    case 'equals':
      return equalTo(filter.operand);
    case 'differs': {
      const equals = equalTo(filter.operand);
      return (cell) => !equals(cell);
    }
    case 'contains': {
      const part = cellText(filter.operand);
      return (cell) =>
        isPresent(cell) &&
        (cellText(cell).includes(part) || (kindOf(cell) === 'json' && unescaped(cellText(cell)).includes(part)));
    }
    case 'above':
    case 'below': {
      const order = orderAgainst(filter.operand);
      const sign = filter.test === 'above' ? 1 : -1;
      return (cell) => isPresent(cell) && order(cell) === sign;
    }
    default:
      return assertNever(filter);
  }
}

/** A record whose key or value is needed, and cannot be decoded, is reported and fails the test. */
export function filterTests(filter: RecordFilter, onFault: OnFault): RecordTest[] {
  const { field } = filter;
  const holds = cellTest(filter);
  const test: RecordTest = (batch, decoders) => (index) => {
    if (field.in === 'header') return holds(headerCell(batch.headers(index), field.name));
    const { cell, fault } = decoders[field.in].decode(batch, index);
    if (fault !== undefined) onFault(batch, index, field.in, fault);
    return fault === undefined && holds(cellAt(cell, field.path));
  };
  if (filter.test !== 'equals' || typeof filter.operand !== 'string' || filter.operand === '') return [test];
  // Searching for the text costs far less than decoding the records that lack it.
  const within = field.in === 'header' ? 'headers' : field.in;
  return [searchTest(textPattern(filter.operand, true), [within], onFault), test];
}
