import { type Cell, cellText } from '../../cell.ts';
import type { SqlType } from '../../types.ts';

/** The kinds of JSON value, as bits. */
export const HOLDS = { boolean: 1, whole: 2, fraction: 4, text: 8, object: 16, array: 32 } as const;
export const NUMBERS = HOLDS.whole | HOLDS.fraction;

export const INFERRED_BIGINT: SqlType = { kind: 'BIGINT', unbounded: true };
export const INFERRED_DECIMAL: SqlType = { kind: 'DECIMAL' };

/** A field's name in a query, and whether only that very spelling will do. */
export interface FieldName {
  readonly text: string;
  readonly exact: boolean;
}

export function namesField({ text, exact }: FieldName, spelling: string): boolean {
  return text === spelling || (!exact && text.toUpperCase() === spelling.toUpperCase());
}

export function kindOfCell(cell: Cell): number {
  if (typeof cell === 'string') return HOLDS.text;
  if (typeof cell === 'number') return Number.isInteger(cell) ? HOLDS.whole : HOLDS.fraction;
  if (typeof cell === 'boolean') return HOLDS.boolean;
  if (cell === null || cell === undefined) return 0;
  if (cell.kind === 'number') return /[.eE]/.test(cell.text) ? HOLDS.fraction : HOLDS.whole;
  return cell.kind === 'bytes' ? HOLDS.text : cell.text.startsWith('[') ? HOLDS.array : HOLDS.object;
}

/** The narrowest type that holds all these kinds of value. */
export function typeHolding(kinds: number): SqlType {
  if (kinds === 0) return { kind: 'NULL' };
  if (kinds === HOLDS.whole) return INFERRED_BIGINT;
  if ((kinds & ~NUMBERS) === 0) return INFERRED_DECIMAL;
  return { kind: kinds === HOLDS.text ? 'STRING' : kinds === HOLDS.boolean ? 'BOOLEAN' : 'JSON' };
}

/** What has been seen so far at one place in undeclared records. It only guides types; every value is still checked. */
export class Shape {
  kinds = 0;
  /** The most decimal places seen. */
  scale = 0;
  /** The kinds that broke a query's expectation. Only these widen a type: WHERE may reject what the sample holds. */
  private conflicting = 0;
  /** By their spelling, in order of appearance. */
  readonly members = new Map<string, Shape>();
  private elements: Shape | undefined;
  /** Named by a query before any record showed them. */
  private readonly unseen = new Map<string, Shape>();

  /** The type to compute with where nothing else in the query decides it. A wrong guess ends in a conflict. */
  get likelyType(): SqlType {
    const kinds = this.conflicting || this.kinds;
    return kinds & NUMBERS ? this.numericType : typeHolding(kinds & HOLDS.text || kinds);
  }

  get numericType(): SqlType {
    return this.conflicting & HOLDS.fraction ? INFERRED_DECIMAL : INFERRED_BIGINT;
  }

  /** The members that a record has shown or a query has named. */
  get known(): [name: string, shape: Shape][] {
    return [...this.members, ...this.unseen];
  }

  get element(): Shape {
    this.elements ??= new Shape();
    return this.elements;
  }

  /** Whether that shape is this one, or lies inside it. */
  holds(shape: Shape): boolean {
    return (
      this === shape || this.elements?.holds(shape) === true || this.known.some(([, member]) => member.holds(shape))
    );
  }

  observe(cell: Cell): void {
    const kind = kindOfCell(cell);
    this.kinds |= kind;
    if (kind & (HOLDS.fraction | HOLDS.text)) {
      this.scale = Math.max(this.scale, /^-?\d+\.(\d+)$/.exec(cellText(cell ?? ''))?.[1]?.length ?? 0);
    }
  }

  noteConflict(cell: Cell): void {
    this.observe(cell);
    this.conflicting |= kindOfCell(cell);
  }

  see(spelling: string): Shape {
    const named = this.members.has(spelling) ? undefined : this.unseen.get(spelling.toUpperCase());
    if (named) {
      this.unseen.delete(spelling.toUpperCase());
      this.members.set(spelling, named);
    }
    return memberOf(this.members, spelling);
  }

  spelling(name: FieldName): string | undefined {
    return this.members.has(name.text) ? name.text : [...this.members.keys()].find((key) => namesField(name, key));
  }

  member(name: FieldName): Shape {
    const spelling = this.spelling(name);
    return spelling === undefined ? memberOf(this.unseen, name.text.toUpperCase()) : this.see(spelling);
  }
}

function memberOf(members: Map<string, Shape>, key: string): Shape {
  const member = members.get(key) ?? new Shape();
  members.set(key, member);
  return member;
}
