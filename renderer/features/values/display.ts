import { type Cell, cellText } from '../../../shared/cell.ts';

/** A value as the window draws it. Its `kind` sets its look, so no text can pass for NULL or for bytes. */
export interface Display {
  readonly kind: 'missing' | 'null' | 'tombstone' | 'empty' | 'text' | 'number' | 'boolean' | 'json' | 'bytes' | 'time';
  readonly text: string;
  /** How many characters were left off the end. */
  readonly omitted?: number;
  /** Only the start of the value is at hand, so its length is not known. */
  readonly shortened?: boolean;
  /** What was searched for. */
  readonly mark?: RegExp;
}

export const TOMBSTONE: Display = { kind: 'tombstone', text: 'tombstone' };

export function kindOf(cell: NonNullable<Cell>): Display['kind'] {
  if (typeof cell === 'object') return cell.kind;
  if (typeof cell === 'string') return 'text';
  return typeof cell === 'number' ? 'number' : 'boolean';
}

export function display(cell: Cell, maxLength: number): Display {
  if (cell === undefined) return { kind: 'missing', text: 'missing' };
  if (cell === null) return { kind: 'null', text: 'NULL' };
  if (cell === '') return { kind: 'empty', text: 'empty' };
  const kind = kindOf(cell);
  const text = cellText(cell);
  if (text.length <= maxLength) return { kind, text };
  const kept = text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '');
  return { kind, text: kept, omitted: text.length - kept.length };
}

/** Line breaks and other control characters become their visible symbols. */
export function withSymbols(text: string, controls = /\p{Cc}/gu): string {
  return text.replace(controls, (control) =>
    control === '\n' ? '↵' : control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : '�',
  );
}

/** Every character of the value, however it is drawn. */
export function clipboardText(cell: Cell): string {
  if (cell === undefined) return '';
  return cell === null ? 'null' : cellText(cell);
}
