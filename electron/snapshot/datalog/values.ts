import { type Cell, cellText, type JsonCell, type NumberCell } from '../../../shared/cell.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { compareExact, type Exact, exactText, parseExact } from '../../../shared/values/exact.ts';
import { ValueError } from '../../../shared/values/value.ts';
import { childrenOf, openJson, readCell } from '../../serdes/json/tokens.ts';

export type JsonDatum = null | boolean | string | number | NumberCell | JsonCell;

/** A value in a query: what JSON holds, and what only Datalog has. */
export type Datum =
  | JsonDatum
  | { readonly kind: 'keyword'; readonly name: string }
  | { readonly kind: 'entity'; readonly id: number }
  | { readonly kind: 'vector'; readonly items: readonly Datum[] };

/** In the order that they sort in. */
const SORTS = ['nil', 'boolean', 'number', 'string', 'keyword', 'entity', 'vector', 'map'] as const;

export function sortOf(value: Datum): (typeof SORTS)[number] {
  if (value === null) return 'nil';
  if (typeof value !== 'object') return typeof value as 'boolean' | 'number' | 'string';
  return value.kind !== 'json' ? value.kind : value.text.startsWith('[') ? 'vector' : 'map';
}

function isKind<Kind extends string>(value: Datum, kind: Kind): value is Extract<Datum, { kind: Kind }> {
  return typeof value === 'object' && value?.kind === kind;
}

function childrenIn({ text }: JsonCell): [string, JsonDatum][] {
  const json = openJson(Buffer.from(text));
  return childrenOf(json, 0).map(({ name, start, end }) => [name, readCell(json, start, end) as JsonDatum]);
}

export function itemsOf(value: Datum): readonly Datum[] | undefined {
  if (isKind(value, 'vector')) return value.items;
  return isKind(value, 'json') && sortOf(value) === 'vector' ? childrenIn(value).map(([, item]) => item) : undefined;
}

export function membersOf(value: Datum): Map<string, JsonDatum> | undefined {
  return isKind(value, 'json') && sortOf(value) === 'map' ? new Map(childrenIn(value)) : undefined;
}

export function vector(items: readonly Datum[]): Datum {
  return { kind: 'vector', items };
}

function jsonText(value: Datum): string {
  const cell = toCell(value);
  return typeof cell === 'object' && cell !== null ? cellText(cell) : JSON.stringify(cell);
}

export function object(members: Iterable<readonly [string, Datum]>): JsonCell {
  const texts = Array.from(members, ([name, value]) => `${JSON.stringify(name)}:${jsonText(value)}`);
  return { kind: 'json', text: `{${texts.join()}}` };
}

export function toCell(value: Datum): Exclude<Cell, undefined> {
  if (isKind(value, 'keyword')) return `:${value.name}`;
  if (isKind(value, 'entity')) return value.id;
  return isKind(value, 'vector') ? { kind: 'json', text: `[${value.items.map(jsonText).join()}]` } : value;
}

export function textOf(value: Datum): string {
  return cellText(toCell(value) ?? '');
}

/** The text of a string, or the name of a keyword. */
export function nameOf(value: Datum): string | undefined {
  return typeof value === 'string' ? value : isKind(value, 'keyword') ? value.name : undefined;
}

export function entityOf(value: Datum): number | undefined {
  return isKind(value, 'entity') ? value.id : undefined;
}

export function mismatch(needed: string, value: Datum): never {
  throw new ValueError(
    `It needs ${needed}, and got ${isKind(value, 'entity') ? 'an entity' : excerpt(jsonText(value))}`,
  );
}

function exactOrNot(value: Datum): Exact | undefined {
  return typeof value === 'number' ? value : isKind(value, 'number') ? parseExact(value.text) : undefined;
}

export function exactOf(value: Datum): Exact {
  return exactOrNot(value) ?? mismatch('a number', value);
}

export function fromExact(value: Exact): Datum {
  return typeof value === 'number' ? value : { kind: 'number', text: exactText(value) };
}

/** A primitive that equal values share. `1.10` equals `1.1`, and `1` does not equal `"1"`. */
export function identityOf(value: Datum): string | number | boolean | null {
  if (typeof value === 'string') return value.startsWith('\0') ? `\0${value}` : value;
  if (typeof value !== 'object' || value === null) return value;
  if (value.kind === 'number') {
    const exact = exactOrNot(value) ?? value.text;
    return typeof exact === 'number' ? exact : `\0#${exact}`;
  }
  if (value.kind === 'keyword' || value.kind === 'entity') return `\0${textOf(value)}`;
  const sized = (part: Datum): string => {
    const identity = identityOf(part);
    return typeof identity === 'string' ? `${identity.length}"${identity}` : String(identity);
  };
  const members = membersOf(value);
  return members
    ? `\0{${Array.from(members, (member) => member.map(sized).join()).sort()}`
    : `\0[${itemsOf(value)?.map(sized)}`;
}

export function equal(left: Datum, right: Datum): boolean {
  return left === right || identityOf(left) === identityOf(right);
}

function comparePlain<Plain>(left: Plain, right: Plain): number {
  return left < right ? -1 : left > right ? 1 : 0;
}

/** Orders any two values, those of different sorts by their sort. */
export function compare(left: Datum, right: Datum): number {
  if (typeof left !== 'object' && typeof left === typeof right) return comparePlain<Datum>(left, right);
  const sort = sortOf(left);
  if (sort !== sortOf(right)) return comparePlain(SORTS.indexOf(sort), SORTS.indexOf(sortOf(right)));
  if (sort === 'entity') return comparePlain(entityOf(left), entityOf(right));
  if (sort === 'vector') return compareAll(itemsOf(left) ?? [], itemsOf(right) ?? []);
  if (sort !== 'number') return comparePlain(identityOf(left), identityOf(right));
  // A number of over a thousand digits is as far from the others as a double makes it.
  const [one, other] = [exactOrNot(left), exactOrNot(right)];
  if (one === undefined || other === undefined) return comparePlain(Number(textOf(left)), Number(textOf(right)));
  return compareExact(one, other);
}

export function compareAll(left: readonly Datum[], right: readonly Datum[]): number {
  for (let index = 0; index < Math.min(left.length, right.length); index++) {
    const order = compare(left[index] as Datum, right[index] as Datum);
    if (order !== 0) return order;
  }
  return comparePlain(left.length, right.length);
}
