import type { Condition, Operand } from '../../shared/calls/profiles.ts';
import { type Cell, cellNumber, cellText } from '../../shared/cell.ts';
import { RiffleError } from '../../shared/errors.ts';
import { folded } from '../../shared/folded.ts';
import { splitAtJsonGaps } from '../../shared/json-gaps.ts';
import { parseIsoTime } from '../../shared/time.ts';
import { ValueError } from '../../shared/values/value.ts';
import { unescaped } from '../serdes/json/unescaped.ts';
import { compareCells, quickToCompare } from './key-order.ts';

export type CellTest = (cell: Cell) => boolean;

/** ISO 8601 also takes "1001" for a year, which is likelier an id. */
const DATE_LENGTH = 10;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,9})?$/i;
const BELOW_A_MILLISECOND = /[.,]\d{3}(\d+)/;

export function isoTime(cell: Cell): number | undefined {
  return typeof cell === 'string' && cell.length >= DATE_LENGTH ? parseIsoTime(cell) : undefined;
}

function spelledNumber(text: string): Cell {
  return NUMBER.test(text) ? quickToCompare({ kind: 'number', text }) : undefined;
}

function millisecondFraction(time: string): number {
  return Number(`0.${BELOW_A_MILLISECOND.exec(time)?.[1] ?? 0}`);
}

/** How a cell compares with what was typed: as numbers, as times or as text. NaN, which passes no test, if it does not. */
function comparing({ text, time }: Operand): (cell: Cell) => number {
  const typed = text.trim();
  const number = time ?? spelledNumber(typed);
  const instant = time ?? isoTime(typed);
  return (cell) => {
    if (typeof cell !== 'string') {
      const isComparable = number !== undefined && !Number.isNaN(cellNumber(cell) ?? Number.NaN);
      return isComparable ? compareCells(quickToCompare(cell), number) : Number.NaN;
    }
    if (instant !== undefined) {
      const difference = (isoTime(cell) ?? Number.NaN) - instant;
      return difference === 0 ? millisecondFraction(cell) - millisecondFraction(typed) : difference;
    }
    if (number === undefined) return compareCells(cell, text);
    const spelled = spelledNumber(cell);
    return spelled === undefined ? Number.NaN : compareCells(spelled, number);
  };
}

function ofText(holds: (text: string) => boolean): CellTest {
  return (cell) => cell !== null && cell !== undefined && holds(cellText(cell));
}

/** In any case, and in JSON as it is written or as it reads. A cell's JSON has lost the white space that its record had. */
export function containing(text: string): CellTest {
  const wanted = folded(text);
  const packed = splitAtJsonGaps(wanted).join('');
  const isWritten = ofText((each) => folded(each).includes(wanted));
  const holds = (json: string): boolean => {
    const read = folded(json);
    return read.includes(wanted) || (packed !== wanted && read.includes(packed));
  };
  return (cell) =>
    typeof cell === 'object' && cell?.kind === 'json'
      ? holds(cell.text) || (cell.text.includes('\\') && holds(unescaped(cell.text)))
      : isWritten(cell);
}

/** Text that spells a number equals only itself, as "007" is likely an id. */
function equalling(operand: Operand): CellTest {
  const compare = comparing(operand);
  const isTime = operand.time !== undefined || isoTime(operand.text.trim()) !== undefined;
  const isWrittenAlike = ofText((text) => text === operand.text);
  return (cell) => ((isTime || typeof cell !== 'string') && compare(cell) === 0) || isWrittenAlike(cell);
}

async function matching(pattern: string): Promise<CellTest> {
  const { regexTest } = await import('../engine/functions/regex-syntax.ts');
  try {
    return ofText(regexTest(pattern));
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    throw new RiffleError('INVALID_QUERY', error.message, { hint: 'Change the pattern, or use "contains".' });
  }
}

const COMPARISONS = {
  above: (order: number) => order > 0,
  atLeast: (order: number) => order >= 0,
  below: (order: number) => order < 0,
  atMost: (order: number) => order <= 0,
};

export async function conditionTest(condition: Condition): Promise<CellTest> {
  switch (condition.test) {
    case 'isNull':
      return (cell) => cell === null || cell === undefined;
    case 'isNotNull':
      return (cell) => cell !== null && cell !== undefined;
    case 'equals':
      return equalling(condition.operand);
    case 'differs': {
      const equals = equalling(condition.operand);
      return (cell) => !equals(cell);
    }
    case 'contains':
      return containing(condition.operand.text);
    case 'startsWith': {
      const start = folded(condition.operand.text);
      return ofText((text) => folded(text).startsWith(start));
    }
    case 'matches':
      return matching(condition.operand.text);
    case 'between': {
      const [fromLeast, fromGreatest] = [comparing(condition.operand), comparing(condition.upTo)];
      return (cell) => fromLeast(cell) >= 0 && fromGreatest(cell) <= 0;
    }
    default: {
      const [compare, holds] = [comparing(condition.operand), COMPARISONS[condition.test]];
      return (cell) => holds(compare(cell));
    }
  }
}
