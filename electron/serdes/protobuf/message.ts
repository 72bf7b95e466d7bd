import type { BinaryReader } from '../binary/reader.ts';
import { type JsonOutput, Literal } from '../json/output.ts';
import { CLOSE_OBJECT, OPEN_OBJECT } from '../json/syntax.ts';
import type { JsonValue } from '../json/tree.ts';
import { fitFields, memberPath, misfit, missingField } from '../values/fit.ts';
import { OPAQUE, type Outline, structOutline } from '../values/outline.ts';
import { NONE, spans } from './spans.ts';
import { printUnknown, UNKNOWN, unknownBytes } from './unknown.ts';
import { readTag, stepOver, stepped } from './wire.ts';

const QUICK_NUMBERS = 1024;

/** How a field's values are found, printed and written: one, many, or a map. */
export interface FieldForm {
  readonly outline: Outline;
  /** A bit for each wire type that it may come in. With any other, it is an unknown field. */
  readonly wires: number;
  /** Every occurrence counts, and not only the last. */
  readonly isList: boolean;
  /** An empty slot prints the default. */
  print(input: BinaryReader, slot: number, output: JsonOutput): void;
  /** With its tags. */
  write(value: JsonValue, path: string): Buffer;
}

export interface ProtoField {
  readonly name: string;
  readonly number: number;
  readonly form: FieldForm;
  /** An `implicit` field is never unset: it has its default. */
  readonly presence: 'implicit' | 'optional' | 'required';
  readonly oneof: string | undefined;
  /** Null is one of its values, and does not mean "unset". */
  readonly takesNull: boolean;
}

/** A message that stands for a simpler value, such as a Timestamp. */
export interface Shorthand extends Outline {
  /** Writes nothing, and says so, if no such value stands for the message. */
  print(input: BinaryReader, frame: number, output: JsonOutput, fields: readonly ProtoField[]): boolean;
  /** Gives the message's fields. */
  expand(value: JsonValue, path: string): JsonValue;
}

/** Its fields are given later, since they may refer to it. A frame has a slot for each, then one for unknown fields. */
export class ProtoMessage {
  outline: Outline = OPAQUE;
  fields: readonly ProtoField[] = [];
  readonly shorthand: Shorthand | undefined;
  private readonly indexes = new Map<number, number>();
  private quickIndexes = new Int32Array(0);
  private wires = new Uint8Array(0);
  private isList: readonly boolean[] = [];
  /** For each field, the others of its oneof. */
  private rivals: readonly (readonly number[] | undefined)[] = [];
  private isAlwaysShown: readonly boolean[] = [];
  private prints: readonly FieldForm['print'][] = [];
  private leads: readonly Literal[] = [];
  private names: ReadonlySet<string> = new Set();

  constructor(shorthand?: Shorthand) {
    this.shorthand = shorthand;
    if (shorthand) this.outline = shorthand;
  }

  define(fields: readonly ProtoField[]): void {
    this.fields = fields;
    for (const [index, { number }] of fields.entries()) this.indexes.set(number, index);
    const length = Math.min(QUICK_NUMBERS, Math.max(0, ...this.indexes.keys()) + 1);
    this.quickIndexes = Int32Array.from({ length }, (_, number) => this.indexes.get(number) ?? fields.length);
    this.wires = Uint8Array.from([...fields.map(({ form }) => form.wires), 0]);
    this.isList = fields.map(({ form }) => form.isList);
    this.rivals = fields.map((field) =>
      field.oneof === undefined
        ? undefined
        : fields.flatMap((other, index) => (other !== field && other.oneof === field.oneof ? index : [])),
    );
    this.isAlwaysShown = [...fields.map(({ presence }) => presence === 'implicit'), false];
    this.prints = [...fields.map(({ form }) => form.print), printUnknown];
    this.names = new Set([...fields.map(({ name }) => name), UNKNOWN]);
    this.leads = Array.from(this.names, (name) => new Literal(`,${JSON.stringify(name)}:`));
    this.outline =
      this.shorthand ??
      structOutline(
        fields.map(({ name, form, oneof }, index) => {
          const isLaterChoice = oneof !== undefined && fields.findIndex((other) => other.oneof === oneof) < index;
          return [name, isLaterChoice ? { ...form.outline, example: undefined } : form.outline];
        }),
      );
  }

  open(): number {
    return spans.open(this.fields.length + 1);
  }

  hasUnknown(frame: number): boolean {
    return spans.has(frame + this.fields.length * 2);
  }

  /** Notes where the fields lie in what the reader has left. Surveying more bytes into one frame merges them. */
  survey(input: BinaryReader, frame: number): void {
    const { quickIndexes, wires, isList, rivals } = this;
    const unknown = isList.length;
    while (input.position < input.end) {
      const before = input.position;
      const tag = readTag(input);
      const start = stepOver(input, tag);
      const number = tag >>> 3;
      const index = number < quickIndexes.length ? quickIndexes[number]! : (this.indexes.get(number) ?? unknown);
      if (((wires[index]! >> (tag & 7)) & 1) === 0) {
        spans.append(frame + unknown * 2, before, input.position);
        continue;
      }
      const others = rivals[index];
      if (others) for (const other of others) spans.set(frame + other * 2, NONE, NONE);
      if (isList[index]) spans.append(frame + index * 2, start, stepped.end);
      else spans.set(frame + index * 2, start, stepped.end);
    }
  }

  /** Prints a frame that has been surveyed, and frees it. */
  print(input: BinaryReader, frame: number, output: JsonOutput): void {
    input.enter();
    if (!this.shorthand || this.hasUnknown(frame) || !this.shorthand.print(input, frame, output, this.fields))
      this.printFields(input, frame, output);
    input.leave(output);
    spans.top = frame;
  }

  /** All that the reader has left. */
  read(input: BinaryReader, output: JsonOutput): void {
    const frame = this.open();
    this.survey(input, frame);
    this.print(input, frame, output);
  }

  write(value: JsonValue, path: string): Buffer {
    const object = fitFields(this.shorthand ? this.shorthand.expand(value, path) : value, path, this.names);
    const chosen = new Map<string, string>();
    const written: Buffer[] = [];
    for (const { name, form, presence, oneof, takesNull } of this.fields.toSorted((a, b) => a.number - b.number)) {
      const member = object.get(name);
      const fieldPath = this.shorthand && !(value instanceof Map && value.has(name)) ? path : memberPath(path, name);
      if (member === undefined || (member === null && presence !== 'implicit' && !takesNull)) {
        if (presence === 'required') throw missingField(fieldPath);
        continue;
      }
      if (oneof !== undefined && chosen.has(oneof))
        throw misfit(fieldPath, `and ${chosen.get(oneof)} are both set`, `Remove one: the oneof ${oneof} holds one.`);
      if (oneof !== undefined) chosen.set(oneof, fieldPath);
      written.push(form.write(member, fieldPath));
    }
    return Buffer.concat([...written, ...unknownBytes(object.get(UNKNOWN) ?? [], memberPath(path, UNKNOWN))]);
  }

  private printFields(input: BinaryReader, frame: number, output: JsonOutput): void {
    const { prints, leads, isAlwaysShown } = this;
    const start = output.length;
    for (let index = 0, slot = frame; index < prints.length; index++, slot += 2) {
      if (!isAlwaysShown[index] && !spans.has(slot)) continue;
      output.literal(leads[index]!);
      prints[index]!(input, slot, output);
    }
    // The first comma becomes the brace.
    if (output.length === start) output.byte(OPEN_OBJECT);
    else output.bytes[start] = OPEN_OBJECT;
    output.byte(CLOSE_OBJECT);
  }
}
