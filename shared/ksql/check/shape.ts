import { type Cell, cellText } from '../../cell.ts';
import { NameIndex } from '../../name-index.ts';
import { isNumeric, type SqlType, typeName } from '../../types.ts';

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

/** The kinds of JSON value that a decoder writes for a type. */
export function kindsOfType(type: SqlType): number {
  switch (type.kind) {
    case 'NULL':
    case 'JSON':
      return 0;
    case 'BOOLEAN':
      return HOLDS.boolean;
    case 'INT':
    case 'BIGINT':
      return HOLDS.whole;
    case 'DECIMAL':
    case 'DOUBLE':
      return NUMBERS;
    case 'ARRAY':
      return HOLDS.array;
    case 'MAP':
    case 'STRUCT':
      return HOLDS.object;
    default:
      return HOLDS.text;
  }
}

/** The narrowest type that holds all these kinds of value, or the schema's while they suit it. */
export function typeHolding(kinds: number, schemaType?: SqlType): SqlType {
  // NaN and the infinities are text.
  const alsoHeld = schemaType?.kind === 'DOUBLE' ? HOLDS.text : 0;
  if (schemaType && kindsOfType(schemaType) !== 0 && (kinds & ~(kindsOfType(schemaType) | alsoHeld)) === 0)
    return schemaType;
  if (kinds === 0) return { kind: 'NULL' };
  if (kinds === HOLDS.whole) return INFERRED_BIGINT;
  if ((kinds & ~NUMBERS) === 0) return INFERRED_DECIMAL;
  return { kind: kinds === HOLDS.text ? 'STRING' : kinds === HOLDS.boolean ? 'BOOLEAN' : 'JSON' };
}

/** JSON alone would not tell these from exact numbers and text, so a schema changes how they are computed with. */
const BEYOND_JSON: readonly SqlType['kind'][] = ['DOUBLE', 'DECIMAL', 'BYTES', 'DATE', 'TIME', 'TIMESTAMP'];

/** The type of a place that two schemas describe. JSON leaves it to the values. */
function eitherType(one: SqlType, other: SqlType): SqlType {
  if (one.kind === other.kind && (one.kind !== 'DECIMAL' || typeName(one) === typeName(other))) return one;
  return kindsOfType(one) === HOLDS.whole && kindsOfType(other) === HOLDS.whole ? { kind: 'BIGINT' } : { kind: 'JSON' };
}

/** How a topic's keys are read when nothing declares them, where they are not plain text. */
export interface DecodedKeys {
  readonly shape: Shape;
  /** They are numbers as Kafka's own serializer of this type writes them. */
  readonly packed?: SqlType;
}

/** What has been seen so far at one place in undeclared records. It only guides types; every value is still checked. */
export class Shape {
  kinds = 0;
  /** The most decimal places seen. */
  scale = 0;
  /** What schemas say of this place. Its members and elements have their own. */
  described: SqlType | undefined;
  /** Of a whole record. */
  keys: DecodedKeys | undefined;
  /** The kinds that broke a query's expectation. Only these widen a type: WHERE may reject what the sample holds. */
  private conflicting = 0;
  /** By their spelling, in order of appearance. */
  readonly members = new Map<string, Shape>();
  /** Of the members, once a name has been looked for in any case. */
  private spellings: NameIndex<string> | undefined;
  private elements: Shape | undefined;
  /** Named by a query before any record showed them. */
  private readonly unseen = new Map<string, Shape>();

  /** The type to compute with where nothing else in the query decides it. A wrong guess ends in a conflict. */
  get likelyType(): SqlType {
    if (this.computedType) return this.computedType;
    const kinds = this.conflicting || this.kinds;
    return kinds & NUMBERS ? this.numericType : typeHolding(kinds & HOLDS.text || kinds);
  }

  /** The schema's type, where that decides how values are computed with, and none has failed to fit it. */
  get computedType(): SqlType | undefined {
    const { described } = this;
    if (!described || this.conflicting !== 0 || !BEYOND_JSON.includes(described.kind)) return undefined;
    return typeHolding(this.kinds, described) === described ? described : undefined;
  }

  /** The type that headers and descriptions show. */
  get shownType(): SqlType {
    const type = typeHolding(this.kinds, this.described);
    if (type.kind === 'ARRAY') return { ...type, element: this.element.shownType };
    if (type.kind === 'MAP') return { ...type, value: this.element.shownType };
    if (type.kind !== 'STRUCT') return type;
    return { ...type, fields: [...this.members].map(([name, member]) => ({ name, type: member.shownType })) };
  }

  get numericType(): SqlType {
    const { computedType } = this;
    if (computedType && isNumeric(computedType)) return computedType;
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

  /** Takes in a schema. True if that changes how a place that was already known is computed with. */
  adopt(type: SqlType): boolean {
    if (type.kind === 'NULL') return false;
    const before = this.computedType;
    this.described = this.described ? eitherType(this.described, type) : type;
    this.kinds |= kindsOfType(type);
    let changed = before !== this.computedType;
    if (type.kind === 'ARRAY' || type.kind === 'MAP') {
      const isKnown = this.elements !== undefined;
      changed = (this.element.adopt(type.kind === 'ARRAY' ? type.element : type.value) && isKnown) || changed;
    }
    for (const { name, type: inner } of type.kind === 'STRUCT' ? type.fields : []) {
      const isKnown = this.members.has(name) || this.unseen.has(name.toUpperCase());
      changed = (this.see(name).adopt(inner) && isKnown) || changed;
    }
    return changed;
  }

  noteConflict(cell: Cell): void {
    this.observe(cell);
    this.conflicting |= kindOfCell(cell);
  }

  see(spelling: string): Shape {
    if (!this.members.has(spelling)) this.spellings?.add(spelling, spelling);
    const named = this.members.has(spelling) ? undefined : this.unseen.get(spelling.toUpperCase());
    if (named) {
      this.unseen.delete(spelling.toUpperCase());
      this.members.set(spelling, named);
    }
    return memberOf(this.members, spelling);
  }

  spelling(name: FieldName): string | undefined {
    const { members } = this;
    if (members.has(name.text)) return name.text;
    if (name.exact) return undefined;
    this.spellings ??= NameIndex.of(members.keys(), String);
    return this.spellings.like(name.text)[0];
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
