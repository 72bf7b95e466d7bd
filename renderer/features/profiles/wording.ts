import type { Condition, Numeric, Operand, RowFilter, Scale, ValueRef } from '../../../shared/calls/profiles.ts';
import { cellText } from '../../../shared/cell.ts';
import { formatShortTime } from '../../lib/format.ts';
import { operandText } from '../browser/filters.ts';
import { oneLine } from '../grid/columns.ts';
import type { Display } from '../values/display.ts';

const DAY_LENGTH = 'yyyy-mm-dd '.length;

/** Times that are text stay in UTC, as such text mostly is. */
export function edgeText(edge: Numeric, scale: Scale): string {
  if (scale === 'number' || typeof edge !== 'number') return cellText(edge);
  return scale === 'epoch' ? formatShortTime(edge) : new Date(edge).toISOString().replace('.000', '');
}

export function spanText(from: Numeric, to: Numeric, scale: Scale): string {
  const [start, end] = [edgeText(from, scale), edgeText(to, scale)];
  const isOneDay = scale !== 'number' && start.slice(0, DAY_LENGTH) === end.slice(0, DAY_LENGTH);
  return `≥ ${start}, < ${isOneDay ? end.slice(DAY_LENGTH) : end}`;
}

/** With `quoted`, text that is among other kinds of value cannot pass for one of them. */
export function valueDisplay({ cell, digest }: ValueRef, isTime: boolean, quoted: boolean): Display {
  if (isTime && typeof cell === 'number') return { kind: 'time', text: formatShortTime(cell) };
  const shown = oneLine(quoted && typeof cell === 'string' ? operandText(cell) : cell);
  return digest === undefined ? shown : { ...shown, text: `${shown.text}…` };
}

export const TEST_NAMES: Readonly<Record<Condition['test'], string>> = {
  equals: 'equals',
  differs: 'does not equal',
  contains: 'contains',
  startsWith: 'starts with',
  matches: 'matches the regular expression',
  above: 'is greater than',
  atLeast: 'is at least',
  below: 'is less than',
  atMost: 'is at most',
  between: 'is between',
  isNull: 'is null or missing',
  isNotNull: 'is not null or missing',
};

const SIGNS = {
  ...TEST_NAMES,
  equals: '=',
  differs: '≠',
  matches: 'matches',
  above: '>',
  atLeast: '≥',
  below: '<',
  atMost: '≤',
};

/** A time is written in the zone that the window shows now. */
export function typedText({ text, time }: Operand): string {
  return time === undefined ? text : formatShortTime(time);
}

function conditionText(condition: Condition): string {
  if (!('operand' in condition)) return SIGNS[condition.test];
  const shown = (operand: Operand): string => {
    const text = typedText(operand);
    return text === '' || text !== text.trim() ? JSON.stringify(text) : text;
  };
  if (condition.test === 'between') return `between ${shown(condition.operand)} and ${shown(condition.upTo)}`;
  return `${SIGNS[condition.test]} ${shown(condition.operand)}`;
}

export function rowConditionText(filter: RowFilter, isTime: boolean): string {
  if (filter.test === 'within') return spanText(filter.from, filter.to, filter.scale);
  if (filter.test !== 'is') return conditionText(filter);
  const { cell } = filter.value;
  if (cell === null || cell === undefined) return cell === null ? 'is null' : 'is missing';
  return `= ${valueDisplay(filter.value, isTime, true).text}`;
}

/** Neither none nor all, unless it is so. */
export function shareText(count: number, total: number): string {
  if (count === 0 || count === total) return count === 0 ? '0%' : '100%';
  const percent = (100 * count) / total;
  if (percent < 0.1) return '<0.1%';
  return percent > 99.9 ? '>99.9%' : `${percent.toFixed(1)}%`;
}
