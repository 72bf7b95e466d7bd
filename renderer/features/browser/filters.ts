import type { RecordFilter } from '../../../shared/browse.ts';
import { type Cell, cellText } from '../../../shared/cell.ts';
import { fieldLabel } from '../../../shared/field-label.ts';
import { isJson } from '../../lib/is-json.ts';

export type Test = RecordFilter['test'];
export type Operand = NonNullable<Cell>;

export const TESTS: Record<Test, string> = {
  equals: '=',
  differs: '≠',
  contains: 'contains',
  above: '>',
  below: '<',
  isNull: 'is null or missing',
  isNotNull: 'has a value',
};

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;

/** Text is quoted, so that "5" cannot pass for 5. */
export function operandText(operand: Operand): string {
  return typeof operand === 'string' ? JSON.stringify(operand) : cellText(operand);
}

/** Reads back what `operandText` writes. Anything else is text, so quotes are seldom needed. */
export function parseOperand(typed: string): Operand {
  const text = typed.trim();
  if (NUMBER.test(text)) return { kind: 'number', text };
  if (text === 'true' || text === 'false') return text === 'true';
  if (/^0x([\da-f]{2})+$/.test(text)) return { kind: 'bytes', hex: text.slice(2) };
  if (!/^["[{]/.test(text) || !isJson(text)) return text;
  if (text.startsWith('"')) return JSON.parse(text);
  return { kind: 'json', text: text.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1') };
}

export function conditionText(filter: RecordFilter): string {
  return 'operand' in filter ? `${TESTS[filter.test]} ${operandText(filter.operand)}` : TESTS[filter.test];
}

export function filterText(filter: RecordFilter): string {
  return `${fieldLabel(filter.field)} ${conditionText(filter)}`;
}
