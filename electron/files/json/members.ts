import type { Cell } from '../../../shared/cell.ts';
import { cellJson } from '../../formats/json-lines.ts';
import { OPEN_OBJECT } from '../../serdes/json/syntax.ts';
import { childrenOf, openJson, readCell } from '../../serdes/json/tokens.ts';
import { checkJson } from '../../serdes/json/tree.ts';

export type Member = [name: string, value: Cell];

/** `undefined` for a value that is no object. Throws `Undecodable` for bytes that are not JSON. */
export function membersOf(bytes: Buffer): Member[] | undefined {
  const json = openJson(bytes);
  checkJson(json, 0);
  const start = json.skipSpace(0);
  if (bytes[start] !== OPEN_OBJECT) return undefined;
  return childrenOf(json, start).map((child) => [child.name, readCell(json, child.start, child.end)]);
}

export function objectJson(members: readonly Member[]): string {
  return `{${members.map(([name, value]) => `${JSON.stringify(name)}:${cellJson(value)}`).join()}}`;
}

/** Where `name` is among `names`: as it is spelt, or else in any letter case. -1 if it is not. */
export function indexOfName(names: readonly string[], name: string): number {
  const exact = names.indexOf(name);
  return exact >= 0 ? exact : names.findIndex((each) => each.toUpperCase() === name.toUpperCase());
}

export function memberNamed(members: readonly Member[], name: string): Member | undefined {
  return members[
    indexOfName(
      members.map(([each]) => each),
      name,
    )
  ];
}

export function isNumber(cell: Cell): boolean {
  return typeof cell === 'number' || (typeof cell === 'object' && cell?.kind === 'number');
}
