import { isUtf8 } from 'node:buffer';
import { limitError } from '../../../shared/limits.ts';
import type { FieldTree, Member, ObjectFields, WantedField } from './fields.ts';
import { readString } from './strings.ts';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COMMA,
  JsonSyntax,
  NINE,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  SPACE,
  skipPlainText,
} from './syntax.ts';

const SERIAL = 0;
const START = 1;
const END = 2;
export const SLOT_SIZE = 3;
const LEARNT_DEPTH = 16;
const LAST_SERIAL = 2 ** 30;

function describeFault(json: JsonSyntax, start: number, position: number): string {
  if (json.tooDeep) return limitError('jsonDepth', 'The value').message;
  if (start === json.end) return 'The value is empty.';
  if (position >= json.end) return 'Invalid JSON: it ends too early.';
  const byte = json.bytes[position]!;
  const found =
    byte > SPACE && byte < 0x7f ? `"${String.fromCharCode(byte)}"` : `0x${byte.toString(16).padStart(2, '0')}`;
  return `Invalid JSON: unexpected ${found} at byte ${position - start + 1}.`;
}

/** Why the bytes from `start` on are not one JSON value, given where stepping over it ended. */
export function faultOf(json: JsonSyntax, start: number, valueEnd: number): string | undefined {
  if (valueEnd < 0) return describeFault(json, start, ~valueEnd);
  const after = valueEnd === json.end ? valueEnd : json.skipSpace(valueEnd);
  if (after !== json.end) return describeFault(json, start, after);
  return json.sawInvalidText ? 'The value is not valid UTF-8.' : undefined;
}

/** Checks a whole record's syntax in one pass, noting where the fields that a query reads lie. It decodes none. */
export class JsonScanner {
  readonly json: JsonSyntax;
  /** Under `SELECT *`, the first `memberCount` of these are the current record's top-level members. */
  readonly members: Member[] = [];
  memberCount = 0;
  /** Of the last record. */
  isObject = false;
  readonly tree: FieldTree;
  /** A slot counts only while it carries the current record's serial, which saves clearing them. */
  private slots: Int32Array = new Int32Array(16 * SLOT_SIZE);
  /** Where the current record's places are: in `slots`, or in an adopted table from its slot `adoptedAt` on. */
  private places = this.slots;
  private adoptedAt = -1;
  private serial = 0;
  /** The inner object that the slots describe. */
  private readonly inner = { opening: 0, start: 0, end: 0 };

  /** Scanners that hand objects to each other share one `json`. */
  constructor(tree: FieldTree, json = new JsonSyntax()) {
    this.json = json;
    this.tree = tree;
  }

  /** Leaves every field missing. */
  clear(): void {
    this.memberCount = 0;
    this.adoptedAt = -1;
    this.places = this.slots;
    if (++this.serial < LAST_SERIAL) return;
    this.slots.fill(0);
    this.serial = 1;
  }

  /** Returns why the record is not a JSON object, if it is not. */
  scan(bytes: Buffer, start: number, end: number): string | undefined {
    return this.scanAny(bytes, start, end) ?? (this.isObject ? undefined : 'The value is JSON, but not an object.');
  }

  /** Returns why the record is not JSON, if it is not. */
  scanAny(bytes: Buffer, start: number, end: number): string | undefined {
    const { json } = this;
    this.clear();
    json.open(bytes, end);
    const first = json.skipSpace(start);
    this.isObject = json.byteAt(first) === OPEN_OBJECT;
    return faultOf(json, start, this.isObject ? this.scanObject(this.tree.root, first, 1) : json.skipValue(first, 0));
  }

  /** For an object inside the JSON that is open, unless it is the one that it scanned last. Returns its end. */
  scanInner(start: number, depth = 1): number {
    const { inner, json } = this;
    if (inner.opening === json.openings && inner.start === start) return inner.end;
    this.clear();
    inner.end = this.scanObject(this.tree.root, start, depth);
    inner.opening = json.openings;
    inner.start = start;
    return inner.end;
  }

  /** The slot of the field's value in the current record, or -1. */
  find({ members, place }: WantedField): number {
    if (this.adoptedAt >= 0) return this.start(this.adoptedAt + place) < 0 ? -1 : this.adoptedAt + place;
    for (let index = 0; index < members.length; index++) {
      if (this.has(members[index]!)) return members[index]!.slot;
    }
    return -1;
  }

  /** Writes a slot for each wanted field into `table`, for bytes that lie `shift` further on. */
  copyFound(table: Int32Array, firstSlot: number, shift: number): void {
    const { wanted } = this.tree;
    for (let place = 0, at = firstSlot * SLOT_SIZE; place < wanted.length; place++, at += SLOT_SIZE) {
      const slot = this.find(wanted[place]!);
      table[at + START] = slot < 0 ? -1 : this.start(slot) + shift;
      table[at + END] = slot < 0 ? -1 : this.end(slot) + shift;
    }
  }

  /** Takes what `copyFound` wrote of a sound record in place of scanning it. Only `find` then knows its members. */
  adopt(bytes: Buffer, end: number, table: Int32Array, firstSlot: number): void {
    this.json.open(bytes, end);
    this.places = table;
    this.adoptedAt = firstSlot;
  }

  /** Stands as if the open JSON had this one wanted field, with its value from `start` to `end`. */
  suppose({ place }: WantedField, start: number, end: number): void {
    this.note(place, start, end);
    this.places = this.slots;
    this.adoptedAt = 0;
  }

  has({ slot, parent }: Member): boolean {
    const at = slot * SLOT_SIZE;
    if (at >= this.slots.length || this.slots[at + SERIAL] !== this.serial) return false;
    // Of two members with one name the last counts, and what lay inside the first does not.
    return parent === undefined || (this.start(slot) > this.start(parent.slot) && this.has(parent));
  }

  start(slot: number): number {
    return this.places[slot * SLOT_SIZE + START]!;
  }

  end(slot: number): number {
    return this.places[slot * SLOT_SIZE + END]!;
  }

  private scanObject(fields: ObjectFields, start: number, depth: number): number {
    const { json } = this;
    const { bytes, view, end } = json;
    const listsMembers = this.tree.readsAll && fields === this.tree.root;
    let member = fields.head;
    // At the opening brace, and later at the end of each value.
    let position = start;
    for (;;) {
      if (position < end && bytes[position] === CLOSE_OBJECT) return position + 1;
      let lead = member.next;
      while (lead !== undefined && !lead.isAt(view, position, end)) lead = lead.other;
      let valueStart: number;
      if (lead !== undefined) {
        member = lead.member;
        valueStart = (position + lead.length) | 0;
      } else {
        const separator = member === fields.head ? position : json.skipSpace(position);
        const byte = json.byteAt(separator);
        if (byte === CLOSE_OBJECT) return separator + 1;
        if (byte !== COMMA && member !== fields.head) return ~separator;
        const name = json.skipSpace(separator + 1);
        if (member === fields.head && json.byteAt(name) === CLOSE_OBJECT) return name + 1;
        valueStart = json.skipName(name);
        if (valueStart < 0) return valueStart;
        member = this.meet(fields, member, position, name, valueStart);
      }
      const byte = valueStart < end ? bytes[valueStart]! : 0;
      if (byte === QUOTE) {
        position = skipPlainText(view, (valueStart + 1) | 0, end);
        if (position < 0) position = json.skipRestOfString(~position);
      } else if (byte > SPACE && byte <= NINE) {
        position = json.skipNumber(valueStart);
      } else {
        valueStart = json.skipSpace(valueStart);
        position = this.scanOther(member, valueStart, depth);
      }
      if (position < 0) return position;
      if (member.slot < 0) continue;
      this.note(member.slot, valueStart, position);
      if (listsMembers) this.members[this.memberCount++] = member;
    }
  }

  private scanOther(member: Member, start: number, depth: number): number {
    const { json } = this;
    const byte = json.byteAt(start);
    if (byte === OPEN_OBJECT) {
      if (member.delegate !== undefined) return member.delegate().scanInner(start, depth + 1);
      if (depth < LEARNT_DEPTH) member.inside ??= this.tree.idleFields();
      if (member.inside !== undefined) return this.scanObject(member.inside, start, depth + 1);
    } else if (byte === OPEN_ARRAY && depth < LEARNT_DEPTH && json.byteAt(json.skipSpace(start + 1)) === OPEN_OBJECT) {
      member.elements ??= this.tree.idleFields();
      if (member.elements !== undefined) return this.scanElements(member.elements, start, depth + 1);
    }
    return json.skipValue(start, depth);
  }

  private scanElements(fields: ObjectFields, start: number, depth: number): number {
    const { json } = this;
    let position = start;
    do {
      position = json.skipSpace(position + 1);
      position =
        json.byteAt(position) === OPEN_OBJECT
          ? this.scanObject(fields, position, depth + 1)
          : json.skipValue(position, depth);
      if (position < 0) return position;
      position = json.skipSpace(position);
    } while (json.byteAt(position) === COMMA);
    return json.byteAt(position) === CLOSE_ARRAY ? position + 1 : ~position;
  }

  private meet(fields: ObjectFields, previous: Member, leadStart: number, name: number, valueStart: number): Member {
    const { json } = this;
    const nameEnd = json.skipString(name);
    const member = fields.member(readString(json, name, nameEnd));
    // A lead is not checked again, so one that is not UTF-8 must never be learnt.
    if (previous.canLearn && isUtf8(json.bytes.subarray(name, nameEnd)))
      previous.learn(member, json.view, leadStart, valueStart);
    return member;
  }

  private note(slot: number, start: number, end: number): void {
    const at = slot * SLOT_SIZE;
    if (at >= this.slots.length) {
      const larger = new Int32Array(at * 2);
      larger.set(this.slots);
      this.slots = larger;
      this.places = larger;
    }
    const { slots } = this;
    slots[at + SERIAL] = this.serial;
    slots[at + START] = start;
    slots[at + END] = end;
  }
}
