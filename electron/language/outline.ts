import { HOLDS, Shape } from '../../shared/ksql/check/shape.ts';
import type { SqlType } from '../../shared/types.ts';

/** A Shape as plain data, which can leave the process that took the sample. */
export interface Outline {
  readonly kinds: number;
  readonly scale: number;
  readonly described?: SqlType;
  readonly members: readonly (readonly [name: string, outline: Outline])[];
  readonly element?: Outline;
}

export function outlineOf(shape: Shape): Outline {
  const { kinds, scale, described } = shape;
  const members = [...shape.members].map(([name, member]) => [name, outlineOf(member)] as const);
  return { kinds, scale, described, members, element: kinds & HOLDS.array ? outlineOf(shape.element) : undefined };
}

/** Checking a query leaves its names in a Shape, so each check takes a new one. */
export function shapeFrom({ kinds, scale, described, members, element }: Outline, shape = new Shape()): Shape {
  Object.assign(shape, { kinds, scale, described });
  for (const [name, member] of members) shapeFrom(member, shape.see(name));
  if (element) shapeFrom(element, shape.element);
  return shape;
}
