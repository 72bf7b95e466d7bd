import { type FieldName, namesField } from '../../../shared/ksql/check/shape.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { NameIndex } from '../../../shared/name-index.ts';
import { firstPassing } from '../../../shared/search.ts';

/** Objects used as maps bring new names without end, and remembering those would be a leak. */
const MAX_IDLE = 10_000;
/** Far more than a result can have, as most may belong to records that WHERE rejects. */
const MAX_READ = 100 * LIMITS.columns.max;

/** A path that a query reads, such as `address->city`. */
export class WantedField {
  readonly path: readonly FieldName[];
  /** Among its tree's wanted fields. */
  readonly place: number;
  /** Each spelling met so far: the query's own first, and the others in an order that no reading of records changes. */
  readonly members: Member[] = [];

  constructor(path: readonly FieldName[], place: number) {
    this.path = path;
    this.place = place;
  }

  add(member: Member): void {
    // Each is looked for in every record.
    if (this.members.length === LIMITS.fieldSpellings.max) {
      throw limitError('fieldSpellings', `"${member.name}"`, { hint: 'Put the spelling that you mean in backquotes.' });
    }
    const rank = this.rankOf(member);
    this.members.splice(
      firstPassing(this.members, (each) => this.rankOf(each) >= rank),
      0,
      member,
    );
  }

  private rankOf({ name, parent }: Member, depth = this.path.length - 1): string {
    return `${parent ? this.rankOf(parent, depth - 1) : ''}${name === this.path[depth]!.text ? '' : name}\0`;
  }
}

const MAX_LEADS = 8;
const MAX_LEAD_BYTES = 256;

/**
 * The bytes that once led from the end of one value to the start of the next, such as `, "name": `. Most producers
 * write every record alike, and bytes that equal these need neither checking nor decoding again.
 */
export class Lead {
  readonly member: Member;
  readonly length: number;
  /** Another that was seen at the same place. */
  other: Lead | undefined = undefined;
  private readonly first: number;
  private readonly last: number;
  /** Of the bytes that those two leave out. */
  private readonly middle: Float64Array;

  /**
   * Bytes are compared eight at a time as doubles, or four at a time where there are fewer. Equal doubles have equal
   * bytes, zero aside, which no JSON spells. Bytes that spell NaN merely never match.
   */
  constructor(member: Member, view: DataView, start: number, end: number) {
    this.member = member;
    this.length = end - start;
    const isShort = this.length < 8;
    this.first = isShort ? view.getFloat32(start, true) : view.getFloat64(start, true);
    this.last = isShort ? view.getFloat32(end - 4, true) : view.getFloat64(end - 8, true);
    const count = Math.max(0, Math.ceil(this.length / 8) - 2);
    this.middle = Float64Array.from({ length: count }, (_, index) => view.getFloat64(start + 8 + index * 8, true));
  }

  isAt(view: DataView, start: number, limit: number): boolean {
    const { length } = this;
    const end = (start + length) | 0;
    if (end > limit) return false;
    if (length < 8) return view.getFloat32(start, true) === this.first && view.getFloat32(end - 4, true) === this.last;
    if (view.getFloat64(start, true) !== this.first || view.getFloat64(end - 8, true) !== this.last) return false;
    return length <= 16 || this.hasMiddleAt(view, start + 8);
  }

  private hasMiddleAt(view: DataView, start: number): boolean {
    const { middle } = this;
    for (let index = 0; index < middle.length; index++) {
      if (view.getFloat64(start + index * 8, true) !== middle[index]) return false;
    }
    return true;
  }
}

interface InnerScanner {
  scanInner(start: number, depth: number): number;
}

/** One spelling of a name, at one place in the records. */
export class Member {
  readonly name: string;
  readonly parent: Member | undefined;
  /** Where a scanner notes its value's position, or -1 when nothing reads it. */
  slot = -1;
  /** Of its value where that is an object, and of the objects in it where it is an array. */
  inside: ObjectFields | undefined = undefined;
  elements: ObjectFields | undefined = undefined;
  /** Gives the scanner that reads its value where that is an object, which then takes no second pass. */
  delegate: (() => InnerScanner) | undefined = undefined;
  /** What has followed its value. */
  next: Lead | undefined = undefined;
  private leads = 0;

  constructor(name: string, parent: Member | undefined) {
    this.name = name;
    this.parent = parent;
  }

  /** Only the first few are kept: where fields come in any order, trying more costs more than reading the name. */
  get canLearn(): boolean {
    return this.leads < MAX_LEADS;
  }

  learn(member: Member, view: DataView, start: number, end: number): void {
    this.leads++;
    if (end - start > MAX_LEAD_BYTES) return;
    const lead = new Lead(member, view, start, end);
    let last = this.next;
    while (last?.other) last = last.other;
    if (last) last.other = lead;
    else this.next = lead;
  }
}

/** The members met in the objects at one place in the records. */
export class ObjectFields {
  readonly members = new Map<string, Member>();
  readonly spellings = new NameIndex<Member>();
  /** Stands before an object's first member. */
  readonly head = new Member('', undefined);
  private readonly unremembered = new Member('', undefined);
  private readonly tree: FieldTree;
  private readonly owner: Member | undefined;
  private readonly wanted: readonly WantedField[];
  private readonly depth: number;
  private wantedByName: NameIndex<WantedField> | undefined = undefined;

  constructor(tree: FieldTree, owner: Member | undefined, wanted: readonly WantedField[], depth: number) {
    this.tree = tree;
    this.owner = owner;
    this.wanted = wanted;
    this.depth = depth;
  }

  member(name: string): Member {
    return this.members.get(name) ?? this.meet(name);
  }

  private meet(name: string): Member {
    const { tree, depth } = this;
    this.wantedByName ??= NameIndex.of(this.wanted, ({ path }) => path[depth]!.text);
    const matching = this.wantedByName.like(name).filter(({ path }) => namesField(path[depth]!, name));
    const isRead = matching.length > 0 || (depth === 0 && tree.readsAll);
    if (!isRead && !tree.spendIdle()) return this.unremembered;
    if (tree.slots > MAX_READ)
      throw limitError('columns', 'SELECT *', { hint: 'Name the fields that you need, or select ROWVAL.' });
    const member = new Member(name, this.owner);
    this.members.set(name, member);
    this.spellings.add(name, member);
    if (isRead) member.slot = tree.slots++;
    const deeper = matching.filter(({ path }) => path.length > depth + 1);
    if (deeper.length > 0) member.inside = new ObjectFields(tree, member, deeper, depth + 1);
    for (const field of matching) if (field.path.length === depth + 1) field.add(member);
    return member;
  }
}

/** What a query reads of its records, and what has been learnt of their layout. All its scanners share one. */
export class FieldTree {
  /** Every top-level member is read, for `SELECT *`. */
  readonly readsAll: boolean;
  readonly root: ObjectFields;
  readonly wanted: WantedField[] = [];
  slots = 0;
  private readonly wantedByPath = new Map<string, WantedField>();
  private idle = 0;

  constructor(readsAll: boolean) {
    this.readsAll = readsAll;
    this.root = new ObjectFields(this, undefined, this.wanted, 0);
  }

  /** Whether there is room to remember one more thing that no query reads. */
  spendIdle(): boolean {
    return this.idle++ < MAX_IDLE;
  }

  /** For objects that nothing reads, whose layout is learnt only to step over them sooner. */
  idleFields(): ObjectFields | undefined {
    return this.spendIdle() ? new ObjectFields(this, undefined, [], 1) : undefined;
  }

  /** A new path must be asked for before the first scan. */
  want(path: readonly FieldName[]): WantedField {
    const key = JSON.stringify(path);
    const field = this.wantedByPath.get(key) ?? new WantedField(path, this.wanted.length);
    this.wanted[field.place] = field;
    this.wantedByPath.set(key, field);
    return field;
  }
}
