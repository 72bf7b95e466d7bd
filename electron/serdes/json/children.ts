import type { Cell } from '../../../shared/cell.ts';
import { elementAt } from '../../../shared/ksql/check/access.ts';
import type { FieldName } from '../../../shared/ksql/check/shape.ts';
import { findMember } from './declared.ts';
import { childrenOf, openJson, readCell } from './tokens.ts';

/** An object's member by name, or an array's element by position; missing for any other value. */
export function childOfCell(cell: Cell, step: FieldName | number): Cell {
  const opener = typeof step === 'number' ? '[' : '{';
  if (typeof cell !== 'object' || cell?.kind !== 'json' || !cell.text.startsWith(opener)) return undefined;
  const json = openJson(Buffer.from(cell.text));
  const children = childrenOf(json, 0);
  const child = typeof step === 'number' ? elementAt(children, step) : findMember(children, step);
  return child && readCell(json, child.start, child.end);
}
