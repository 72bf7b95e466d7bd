import { isUtf8 } from 'node:buffer';
import { limitError } from '../../../shared/limits.ts';
import type { FieldTree, Member, ObjectFields, WantedField } from './fields.ts';
import { readString } from './strings.ts';
import { CLOSE_OBJECT, COMMA, JsonSyntax, OPEN_OBJECT, SPACE } from './syntax.ts';

const SERIAL = 0;
const START = 1;
const END = 2;
const SLOT_SIZE = 3;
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
  return !json.sawNonAscii || isUtf8(json.bytes.subarray(start, after)) ? undefined : 'The value is not valid UTF-8.';
}

/** Checks a whole record's syntax in one pass, noting where the fields that a query reads lie. It decodes none. */
export class JsonScanner {
  readonly json = new JsonSyntax();
  private readonly tree: FieldTree;
  /** A slot counts only while it carries the current record's serial, which saves clearing them. */
  private slots = new Int32Array(16 * SLOT_SIZE);
  private serial = 0;

  constructor(tree: FieldTree) {
    this.tree = tree;
  }

  /** Leaves every field missing. */
  clear(): void {
    if (++this.serial < LAST_SERIAL) return;
    this.slots.fill(0);
    this.serial = 1;
  }

  /** Returns why the record is not a JSON object, if it is not. */
  scan(bytes: Buffer, start: number, end: number): string | undefined {
    const { json } = this;
    this.clear();
    json.open(bytes, end);
    const first = json.skipSpace(start);
    if (json.byteAt(first) === OPEN_OBJECT) return faultOf(json, start, this.scanObject(this.tree.root, first, 1));
    return faultOf(json, start, json.skipValue(first, 0)) ?? 'The value is JSON, but not an object.';
  }

  /** The slot of the field's value in the current record, or -1. */
  find({ members }: WantedField): number {
    for (let index = 0; index < members.length; index++) {
      if (this.has(members[index]!)) return members[index]!.slot;
    }
    return -1;
  }

  has({ slot, parent }: Member): boolean {
    const at = slot * SLOT_SIZE;
    if (at >= this.slots.length || this.slots[at + SERIAL] !== this.serial) return false;
    // Of two members with one name the last counts, and what lay inside the first does not.
    return parent === undefined || (this.start(slot) > this.start(parent.slot) && this.has(parent));
  }

  start(slot: number): number {
    return this.slots[slot * SLOT_SIZE + START]!;
  }

  end(slot: number): number {
    return this.slots[slot * SLOT_SIZE + END]!;
  }

  private scanObject(fields: ObjectFields, start: number, depth: number): number {
    const { json } = this;
    let position = json.skipSpace(start + 1);
    if (json.byteAt(position) === CLOSE_OBJECT) return position + 1;
    let previous = fields.head;
    for (;;) {
      let member = previous.next;
      if (member === undefined || !this.isAt(member, position)) {
        member = previous.otherNext;
        if (member !== undefined && !this.isAt(member, position)) member = undefined;
      }
      let valueStart: number;
      if (member === undefined) {
        valueStart = json.skipName(position);
        if (valueStart < 0) return valueStart;
        member = fields.member(readString(json, position, json.skipString(position)));
        previous.otherNext = previous.next;
        previous.next = member;
      } else {
        valueStart = json.skipSpace(position + member.byteLength);
      }
      position =
        member.inside !== undefined && json.byteAt(valueStart) === OPEN_OBJECT
          ? this.scanObject(member.inside, valueStart, depth + 1)
          : json.skipValue(valueStart, depth);
      if (position < 0) return position;
      if (member.slot >= 0) this.note(member.slot, valueStart, position);
      previous = member;
      if (json.byteAt(position) !== COMMA) {
        position = json.skipSpace(position);
        const byte = json.byteAt(position);
        if (byte !== COMMA) return byte === CLOSE_OBJECT ? position + 1 : ~position;
      }
      position = json.skipSpace(position + 1);
    }
  }

  private isAt({ words, byteLength }: Member, start: number): boolean {
    const { view, end } = this.json;
    const last = start + byteLength - 4;
    if (last + 4 > end) return false;
    let index = 0;
    for (let position = start; position < last; position += 4) {
      if (view.getInt32(position, true) !== words[index++]) return false;
    }
    return view.getInt32(last, true) === words[index];
  }

  private note(slot: number, start: number, end: number): void {
    const at = slot * SLOT_SIZE;
    if (at >= this.slots.length) {
      const larger = new Int32Array(at * 2);
      larger.set(this.slots);
      this.slots = larger;
    }
    const { slots } = this;
    slots[at + SERIAL] = this.serial;
    slots[at + START] = start;
    slots[at + END] = end;
  }
}
