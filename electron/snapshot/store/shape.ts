import type { SqlType } from '../../../shared/types.ts';
import { BYTES_MEMBER, type Measures, type Place, SEEN, widen } from './places.ts';

/** One or more places as a tree, with the types that schemas give them. */
export interface Shape extends Measures {
  readonly ids: readonly number[];
  readonly stored: boolean;
  readonly fields: Map<string, Shape>;
  elements?: Shape;
  others?: Shape;
  readonly declared: SqlType[];
}

/** By the places' ids. */
export function shapesOf(places: readonly Place[]): Shape[] {
  const shapes: Shape[] = [];
  for (const { parent, role, name, ...rest } of places) {
    const shape: Shape = { ...rest, ids: [shapes.length], fields: new Map(), declared: [] };
    shapes.push(shape);
    if (role === 'field') shapes[parent]!.fields.set(name, shape);
    else if (role !== 'root') shapes[parent]![role] = shape;
  }
  return shapes;
}

/** Notes a schema's type all the way down. */
export function declare(shape: Shape | undefined, type: SqlType): void {
  if (!shape) return;
  shape.declared.push(type);
  const inside = [...shape.fields.values(), shape.others];
  if (type.kind === 'STRUCT') for (const field of type.fields) declare(shape.fields.get(field.name), field.type);
  else if (type.kind === 'ARRAY') declare(shape.elements, type.element);
  else if (type.kind === 'MAP') for (const each of inside) declare(each, type.value);
  else if (type.kind === 'JSON') for (const each of [...inside, shape.elements]) declare(each, type);
}

export function merge(shapes: readonly Shape[]): Shape {
  if (shapes.length === 1) return shapes[0]!;
  const below = (role: 'elements' | 'others'): Shape | undefined => {
    const found = shapes.flatMap((shape) => shape[role] ?? []);
    return found.length > 0 ? merge(found) : undefined;
  };
  const fields = groupFields(
    shapes.flatMap((shape) => [...shape.fields]),
    (name) => name,
  );
  const merged: Shape = {
    seen: 0,
    whole: 0,
    scale: 0,
    longest: 0,
    ids: shapes.flatMap(({ ids }) => ids),
    stored: shapes.every(({ stored }) => stored),
    fields: new Map(fields.map((group) => [group[0]![0], merge(group.map(([, shape]) => shape))])),
    elements: below('elements'),
    others: below('others'),
    declared: shapes.flatMap(({ declared }) => declared),
  };
  for (const shape of shapes) widen(merged, shape);
  return merged;
}

type Field = readonly [name: string, shape: Shape];

function groupFields(fields: readonly Field[], keyOf: (name: string) => string): Field[][] {
  const groups = new Map<string, Field[]>();
  for (const field of fields) {
    const key = keyOf(field[0]);
    if (!groups.get(key)?.push(field)) groups.set(key, [field]);
  }
  return [...groups.values()];
}

/** Spellings of a name are one field, unless some object has two of them. */
export function fieldsOf({ fields }: Shape): Field[] {
  return groupFields([...fields], (name) => name.toLowerCase()).flatMap((group): Field[] =>
    group.some(([, { seen }]) => seen & SEEN.clash) ? group : [[group[0]![0], merge(group.map(([, shape]) => shape))]],
  );
}

/** Whether the shape, or any inside it, passes the test. */
export function contains(shape: Shape | undefined, test: (shape: Shape) => boolean): boolean {
  if (!shape) return false;
  return test(shape) || [...shape.fields.values(), shape.elements, shape.others].some((each) => contains(each, test));
}

const KINDS = SEEN.boolean | SEEN.number | SEEN.text | SEEN.array | SEEN.object;

/** The kinds of value that it has, null aside. */
export function kindsOf({ seen }: Shape): number {
  return seen & KINDS;
}

/** The member that holds the bytes, where every object is the spelling of some. */
export function bytesMember({ fields }: Shape): Shape | undefined {
  const member = fields.get(BYTES_MEMBER);
  return fields.size === 1 && member && (member.seen & ~SEEN.signedText) === SEEN.text ? member : undefined;
}

export function isBytes(shape: Shape): boolean {
  return kindsOf(shape) === SEEN.object && bytesMember(shape) !== undefined;
}
