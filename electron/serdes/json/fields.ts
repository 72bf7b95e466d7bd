import { type FieldName, namesField } from '../../../shared/ksql/check/shape.ts';
import { LIMITS } from '../../../shared/limits.ts';

/** Objects used as maps bring new names without end, and remembering those would be a leak. */
const MAX_IDLE_MEMBERS = LIMITS.columns.max;

/** A path that a query reads, such as `address->city`. */
export class WantedField {
  readonly path: readonly FieldName[];
  /** Each spelling met so far, the query's own first. */
  readonly members: Member[] = [];

  constructor(path: readonly FieldName[]) {
    this.path = path;
  }
}

/** One spelling of a name, at one place in the records. */
export class Member {
  readonly name: string;
  readonly parent: Member | undefined;
  /** `"name":` in four-byte words, the last overlapping, to recognise it without decoding. */
  readonly words: Int32Array;
  readonly byteLength: number;
  /** Where a scanner notes its value's position, or -1 when nothing reads it. */
  slot = -1;
  /** Set when something inside its value is read. */
  inside: ObjectFields | undefined = undefined;
  /** The last two members that came after this one: most producers keep their fields in order. */
  next: Member | undefined = undefined;
  otherNext: Member | undefined = undefined;

  constructor(name: string, parent: Member | undefined) {
    this.name = name;
    this.parent = parent;
    const token = Buffer.from(`${JSON.stringify(name)}:`);
    // An empty name is shorter than a word, and is never recognised this way.
    this.byteLength = token.length < 4 ? 1 << 29 : token.length;
    this.words = Int32Array.from({ length: token.length < 4 ? 0 : Math.ceil(token.length / 4) }, (_, index) =>
      token.readInt32LE(Math.min(index * 4, token.length - 4)),
    );
  }
}

/** The members met in the objects at one place in the records. */
export class ObjectFields {
  readonly members = new Map<string, Member>();
  /** Stands before an object's first member, and in for any that is not remembered. */
  readonly head = new Member('', undefined);
  private readonly tree: FieldTree;
  private readonly owner: Member | undefined;
  private readonly wanted: readonly WantedField[];
  private readonly depth: number;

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
    const matching = this.wanted.filter(({ path }) => namesField(path[depth]!, name));
    const isRead = matching.length > 0 || (depth === 0 && tree.readsAll);
    if (!isRead && this.members.size >= MAX_IDLE_MEMBERS) return this.head;
    const member = new Member(name, this.owner);
    this.members.set(name, member);
    if (isRead) member.slot = tree.slots++;
    const deeper = matching.filter(({ path }) => path.length > depth + 1);
    if (deeper.length > 0) member.inside = new ObjectFields(tree, member, deeper, depth + 1);
    for (const { path, members } of matching) {
      if (path.length === depth + 1) members.splice(path[depth]!.text === name ? 0 : members.length, 0, member);
    }
    return member;
  }
}

/** What a query reads of its records, and what has been learnt of their layout. All its scanners share one. */
export class FieldTree {
  /** Every top-level member is read, for `SELECT *`. */
  readonly readsAll: boolean;
  readonly root: ObjectFields;
  slots = 0;
  private readonly wanted: WantedField[] = [];

  constructor(readsAll: boolean) {
    this.readsAll = readsAll;
    this.root = new ObjectFields(this, undefined, this.wanted, 0);
  }

  /** A new path must be asked for before the first scan. */
  want(path: readonly FieldName[]): WantedField {
    const known = this.wanted.find((field) => JSON.stringify(field.path) === JSON.stringify(path));
    const field = known ?? new WantedField(path);
    if (!known) this.wanted.push(field);
    return field;
  }
}
