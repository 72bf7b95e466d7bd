import { type ErrorCode, RiffleError } from '../../../shared/errors.ts';
import { Undecodable } from '../undecodable.ts';
import { faultOf } from './scanner.ts';
import { readString } from './strings.ts';
import { type JsonSyntax, LETTER_N, LETTER_T, OPEN_ARRAY, OPEN_OBJECT, QUOTE } from './syntax.ts';
import { childrenOf, isNumberStart, openJson } from './tokens.ts';

/** A number as it was written. */
export class JsonNumber {
  readonly text: string;

  constructor(text: string | number | bigint) {
    this.text = String(text);
  }
}

export type JsonObject = Map<string, JsonValue>;
/** Parsed JSON that has lost no digit, and no order of members. */
export type JsonValue = null | boolean | string | JsonNumber | JsonValue[] | JsonObject;

/** Throws `Undecodable` unless the bytes, from `start` to the end that is open, are one JSON value. */
export function checkJson(json: JsonSyntax, start: number): void {
  const fault = faultOf(json, start, json.skipValue(json.skipSpace(start), 0));
  if (fault) throw new Undecodable(fault);
}

/** UTF-8 has no spelling for one. */
export function hasLoneSurrogate(text: string): boolean {
  return /\p{Surrogate}/u.test(text);
}

function parse(text: string, code: ErrorCode, onRepeat?: (name: string) => never): JsonValue {
  const json = openJson(Buffer.from(text));
  const start = json.skipSpace(0);
  const end = json.skipValue(start, 0);
  const fault = hasLoneSurrogate(text) ? 'The text has half of a surrogate pair.' : faultOf(json, 0, end);
  if (fault) throw new RiffleError(code, fault, { hint: 'Correct the JSON. Text needs double quotes around it.' });
  const build = (start: number, end: number): JsonValue => {
    const byte = json.bytes[start]!;
    if (byte === QUOTE) return readString(json, start, end);
    if (isNumberStart(byte)) return new JsonNumber(json.bytes.toString('latin1', start, end));
    if (byte === OPEN_ARRAY) return childrenOf(json, start).map((child) => build(child.start, child.end));
    if (byte !== OPEN_OBJECT) return byte === LETTER_N ? null : byte === LETTER_T;
    const object: JsonObject = new Map();
    for (const child of childrenOf(json, start)) {
      if (object.has(child.name)) onRepeat?.(child.name);
      object.set(child.name, build(child.start, child.end));
    }
    return object;
  };
  return build(start, end);
}

/** A value to encode. Of two members with one name, one would be dropped, so that is refused. */
export function parseValue(text: string): JsonValue {
  return parse(text, 'INVALID_RECORD', (name) => {
    throw new RiffleError('INVALID_RECORD', `An object has "${name}" twice.`, { hint: 'Remove one of them.' });
  });
}

const STRING_OR_COMMENT = /("[^"\\]*(?:\\.[^"\\]*)*"?)|\/\*.*?(?:\*\/|$)|\/\/[^\r\n]*/gs;

/** Avro's own parser allows comments, so schemas have them. Blanks in their place keep lines and columns as they are. */
export function blankComments(text: string): string {
  return text.replace(STRING_OR_COMMENT, (match, string) => string ?? match.replace(/./g, ' '));
}

export function parseSchemaJson(text: string): JsonValue {
  return parse(blankComments(text), 'INVALID_SCHEMA');
}

export function printJson(value: JsonValue): string {
  if (value instanceof JsonNumber) return value.text;
  if (Array.isArray(value)) return `[${value.map(printJson).join()}]`;
  if (!(value instanceof Map)) return JSON.stringify(value);
  return `{${Array.from(value, ([name, member]) => `${JSON.stringify(name)}:${printJson(member)}`).join()}}`;
}

export function memberOf(value: JsonValue | undefined, name: string): JsonValue | undefined {
  return value instanceof Map ? value.get(name) : undefined;
}

export function textOf(value: JsonValue | undefined, name: string): string | undefined {
  const member = memberOf(value, name);
  return typeof member === 'string' ? member : undefined;
}

/** Schemas give sizes as numbers, and Connect's parameters as text. */
export function wholeOf(value: JsonValue | undefined, name: string): number | undefined {
  const member = memberOf(value, name);
  const text = member instanceof JsonNumber ? member.text : member;
  return typeof text === 'string' && /^-?\d{1,9}$/.test(text) ? Number(text) : undefined;
}
