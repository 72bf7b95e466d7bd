import { type Cell, cellText } from '../../../shared/cell.ts';
import { type Path, pathText } from '../../../shared/field-label.ts';
import type { Entry } from '../../../shared/json-entries.ts';
import { type Display, display, kindOf, TOMBSTONE } from '../values/display.ts';
import { isArray, jsonText, membersOf } from '../values/fields.ts';
import type { Part, Subject } from './subject.ts';

const MAX_SHOWN_LENGTH = 300;
/** Of two long values, this much is shown ahead of where they part. */
const LEAD = 40;

export interface Difference {
  readonly path: string;
  readonly before: Display;
  readonly after: Display;
}

function same(a: Cell, b: Cell): boolean {
  if (a === undefined || a === null || b === undefined || b === null) return a === b;
  return cellText(a) === cellText(b) && kindOf(a) === kindOf(b);
}

function difference(path: string, a: Cell, b: Cell): Difference {
  const [before, after] = [display(a, Number.POSITIVE_INFINITY), display(b, Number.POSITIVE_INFINITY)];
  let common = 0;
  while (common < before.text.length && before.text[common] === after.text[common]) common++;
  const start = common > MAX_SHOWN_LENGTH - LEAD ? common - LEAD : 0;
  const cut = ({ kind, text }: Display): Display => ({
    ...display(start ? `…${text.slice(start)}` : text, MAX_SHOWN_LENGTH),
    kind,
  });
  return { path, before: cut(before), after: cut(after) };
}

/** Pairs the nth of each name with the nth of that name on the other side. */
function* pairs(before: readonly Entry[], after: readonly Entry[]): Generator<[name: string, a: Cell, b: Cell]> {
  const byName = new Map<string, [Cell[], Cell[]]>();
  for (const [side, entries] of [
    [0, before],
    [1, after],
  ] as const) {
    for (const [name, cell] of entries) {
      const sides = byName.get(name) ?? [[], []];
      sides[side].push(cell);
      byName.set(name, sides);
    }
  }
  for (const [name, [a, b]] of byName) {
    for (let nth = 0; nth < Math.max(a.length, b.length); nth++) yield [name, a[nth], b[nth]];
  }
}

function* betweenCells(path: Path, a: Cell, b: Cell): Generator<Difference> {
  if (same(a, b)) return;
  if (jsonText(a) === undefined || jsonText(b) === undefined || isArray(a) !== isArray(b)) {
    yield difference(
      typeof path[0] === 'string' && path.length === 1 ? path[0] : pathText(path).replace(/^\./, ''),
      a,
      b,
    );
    return;
  }
  const [before, after] = [membersOf(a), membersOf(b)];
  if (!isArray(a)) {
    for (const [name, x, y] of pairs(before, after)) yield* betweenCells([...path, name], x, y);
    return;
  }
  for (let index = 0; index < Math.max(before.length, after.length); index++) {
    yield* betweenCells([...path, index], before[index]?.[1], after[index]?.[1]);
  }
}

function entriesOf(part: Part | undefined): Entry[] {
  if (!part) return [];
  return part.kind === 'payload'
    ? membersOf(part.payload.cell)
    : part.items.map(({ name, cell }) => [String(name), cell]);
}

function sameBytes(a: Uint8Array | null, b: Uint8Array | null): boolean {
  return a && b ? a.length === b.length && a.every((byte, at) => byte === b[at]) : a === b;
}

export interface PartComparison {
  readonly title: string;
  readonly differences: readonly Difference[];
  /** There are more than these. */
  readonly more: boolean;
  /** What still differs where no value does. */
  readonly remark?: string;
}

function* betweenParts(a: Part | undefined, b: Part): Generator<Difference> {
  if (a?.kind !== 'payload' || b.kind !== 'payload') {
    for (const [name, x, y] of pairs(entriesOf(a), entriesOf(b))) yield* betweenCells([name], x, y);
    return;
  }
  const [before, after] = [a.payload, b.payload];
  if (b.side === 'value' && !before.bytes !== !after.bytes) {
    const shown = difference('', before.cell, after.cell);
    yield before.bytes ? { ...shown, after: TOMBSTONE } : { ...shown, before: TOMBSTONE };
  } else yield* betweenCells([], before.cell, after.cell);
}

function remarkOn(a: Part | undefined, b: Part): string | undefined {
  if (a?.kind === 'payload' && b.kind === 'payload') {
    return sameBytes(a.payload.bytes, b.payload.bytes) ? undefined : 'The same once decoded, but the bytes differ.';
  }
  const names = (part: Part | undefined): string => JSON.stringify(entriesOf(part).map(([name]) => name));
  return b.kind === 'headers' && names(a) !== names(b) ? 'The same headers, in another order.' : undefined;
}

export function compareSubjects(pinned: Subject, selected: Subject, limit: number): PartComparison[] {
  // The value matters most, and the position always differs.
  return selected.parts.toReversed().map((part) => {
    const other = pinned.parts.find(({ title }) => title === part.title);
    const differences: Difference[] = [];
    for (const each of betweenParts(other, part)) {
      if (differences.length === limit) return { title: part.title, differences, more: true };
      differences.push(each);
    }
    const remark = differences.length === 0 ? remarkOn(other, part) : undefined;
    return { title: part.title, differences, more: false, remark };
  });
}
