import type { Cell } from '../../../shared/cell.ts';
import { elementAt } from '../../../shared/ksql/check/access.ts';
import type { FieldName } from '../../../shared/ksql/check/shape.ts';
import { findMember } from './declared.ts';
import { type Child, childrenOf, openJson, readCell } from './tokens.ts';

/** A lambda may ask one array for each of its elements in turn. */
let last: { readonly cell: Cell; readonly bytes: Buffer; readonly children: Child[] } | undefined;

/** An object's member by name, or an array's element by position; missing for any other value. */
export function childOfCell(cell: Cell, step: FieldName | number): Cell {
  const opener = typeof step === 'number' ? '[' : '{';
  if (typeof cell !== 'object' || cell?.kind !== 'json' || !cell.text.startsWith(opener)) return undefined;
  if (last?.cell !== cell) {
    const bytes = Buffer.from(cell.text);
    last = { cell, bytes, children: childrenOf(openJson(bytes), 0) };
  }
  const { bytes, children } = last;
  const child = typeof step === 'number' ? elementAt(children, step) : findMember(children, step);
  return child && readCell(openJson(bytes), child.start, child.end);
}
