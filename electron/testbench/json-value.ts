import { RiffleError } from '../../shared/errors.ts';
import { limitError } from '../../shared/limits.ts';
import { type JsonSyntax, OPEN_ARRAY, OPEN_OBJECT } from '../serdes/json/syntax.ts';
import { childrenOf, isNumberStart, openJson, readCell } from '../serdes/json/tokens.ts';

type Child = readonly [name: string, value: JsonValue];

/** A value within a JSON text, which keeps the digits that it was written with and knows its place. */
export class JsonValue {
  private readonly json: JsonSyntax;
  private readonly start: number;
  private readonly end: number;
  private parts: readonly Child[] | undefined;

  private constructor(json: JsonSyntax, start: number, end: number) {
    this.json = json;
    this.start = start;
    this.end = end;
  }

  /** Spans of errors, here and from `fault`, point into `text`. */
  static parse(text: string): JsonValue {
    const json = openJson(Buffer.from(text));
    const start = json.skipSpace(0);
    const end = json.skipValue(start, 0);
    const stop = end < 0 ? ~end : json.skipSpace(end);
    if (end >= 0 && stop === json.end) return new JsonValue(json, start, end);

    const at = json.bytes.toString('utf8', 0, stop).length;
    const [found = ''] = text.slice(at, at + 2);
    const span = { start: at, end: at + found.length };
    if (json.tooDeep) throw limitError('jsonDepth', 'The JSON', { span });
    const cause = found ? `unexpected ${JSON.stringify(found)}` : 'it ends too early';
    throw new RiffleError('SYNTAX', `Invalid JSON: ${cause}.`, { span });
  }

  get kind(): 'object' | 'array' | 'number' | 'other' {
    const first = this.json.byteAt(this.start);
    if (first === OPEN_OBJECT) return 'object';
    if (first === OPEN_ARRAY) return 'array';
    return isNumberStart(first) ? 'number' : 'other';
  }

  /** With no white space between tokens. */
  get text(): string {
    const cell = readCell(this.json, this.start, this.end);
    return typeof cell === 'object' && cell?.kind === 'json'
      ? cell.text
      : this.json.bytes.toString('utf8', this.start, this.end);
  }

  /** `undefined` for anything but a string. */
  get string(): string | undefined {
    const cell = readCell(this.json, this.start, this.end);
    return typeof cell === 'string' ? cell : undefined;
  }

  /** An object's members, or an array's elements with empty names. The same objects each time. */
  children(): readonly Child[] {
    if (this.kind !== 'object' && this.kind !== 'array') return [];
    this.parts ??= childrenOf(this.json, this.start).map(({ name, start, end }) => [
      name,
      new JsonValue(this.json, start, end),
    ]);
    return this.parts;
  }

  /** `subject` starts the sentence of the error for any other kind of value. */
  members(subject: string, hint?: string): Map<string, JsonValue> {
    if (this.kind !== 'object') throw this.fault(`${subject} must be a JSON object.`, hint);
    return new Map(this.children());
  }

  elements(subject: string, hint?: string): JsonValue[] {
    if (this.kind !== 'array') throw this.fault(`${subject} must be a JSON array.`, hint);
    return this.children().map(([, element]) => element);
  }

  fault(message: string, hint?: string): RiffleError {
    const start = this.json.bytes.toString('utf8', 0, this.start).length;
    const end = start + this.json.bytes.toString('utf8', this.start, this.end).length;
    return new RiffleError('SYNTAX', message, { hint, span: { start, end } });
  }
}
