import { cellText } from '../../../shared/cell.ts';
import { fieldName } from '../../../shared/ksql/check/access.ts';
import { type FieldName, namesField } from '../../../shared/ksql/check/shape.ts';
import { NameIndex } from '../../../shared/name-index.ts';
import { type SqlType, typeName } from '../../../shared/types.ts';
import { converterFor, excerpt } from '../../../shared/values/cast.ts';
import { valuesEqual } from '../../../shared/values/compare.ts';
import { type Exact, parseExact } from '../../../shared/values/exact.ts';
import { type Value, ValueError } from '../../../shared/values/value.ts';
import { Undecodable } from '../undecodable.ts';
import { readString } from './strings.ts';
import { type JsonSyntax, LETTER_F, LETTER_N, LETTER_T, OPEN_ARRAY, OPEN_OBJECT, QUOTE } from './syntax.ts';
import { type Child, childrenOf, isNumberStart, readCell, readExact } from './tokens.ts';

export type TokenReader = (json: JsonSyntax, start: number, end: number) => Value;

/** The query's own spelling comes first, and of two alike the last. */
export function findMember(members: readonly Child[], name: FieldName): Child | undefined {
  return members.findLast((each) => each.name === name.text) ?? members.findLast((each) => namesField(name, each.name));
}

/** Gives what `findMember` would for each of the names, in one pass over an object's members. */
function membersFinder(names: readonly FieldName[]): (members: readonly Child[]) => (Child | undefined)[] {
  const places = NameIndex.of(names.keys(), (place) => names[place]!.text);
  return (members) => {
    const found = new Array<Child | undefined>(names.length);
    for (const member of members) {
      for (const place of places.like(member.name)) {
        const { text, exact } = names[place]!;
        if (member.name === text || (!exact && found[place]?.name !== text)) found[place] = member;
      }
    }
    return found;
  };
}

/** Gives `undefined` where the type would round or wrap the number. */
function numberConverter(type: SqlType, cuts = false): (number: Exact | undefined) => Value {
  const isTime = type.kind === 'TIMESTAMP' || type.kind === 'DATE' || type.kind === 'TIME';
  const convert = converterFor(cuts ? { kind: 'BIGINT' } : { kind: 'DECIMAL' }, type);
  const mayChange = type.kind === 'DOUBLE' || (cuts && type.kind !== 'DECIMAL');
  return (number) => {
    if (isTime) return Number.isInteger(number) ? number : undefined;
    const value = number === undefined ? undefined : convert?.(number);
    return mayChange || valuesEqual(value, number) ? value : undefined;
  };
}

function scalarReader(type: SqlType, cuts: boolean): TokenReader {
  const fromNumber = numberConverter(type, cuts);
  const fromText =
    type.kind === 'DECIMAL' ? (text: string) => fromNumber(parseExact(text)) : converterFor({ kind: 'STRING' }, type);
  return (json, start, end) => {
    const byte = json.bytes[start]!;
    if (isNumberStart(byte)) return fromNumber(readExact(json, start, end));
    return byte === QUOTE ? fromText?.(readString(json, start, end)) : undefined;
  };
}

function containerReader(opener: number, build: (json: JsonSyntax, children: Child[]) => Value): TokenReader {
  return (json, start) => (json.bytes[start] === opener ? build(json, childrenOf(json, start)) : undefined);
}

const BASE64 = /^[A-Za-z0-9+/\r\n]*={0,2}$/;

export function fromBase64(text: string): Buffer | undefined {
  return BASE64.test(text) ? Buffer.from(text, 'base64') : undefined;
}

/** Gives `undefined` for a token that the type cannot hold. */
function readerOf(type: SqlType, name: string, cuts: boolean): TokenReader {
  switch (type.kind) {
    case 'JSON':
      return readCell;
    case 'BOOLEAN':
      return ({ bytes }, start) => (bytes[start] === LETTER_T ? true : bytes[start] === LETTER_F ? false : undefined);
    case 'STRING':
      return (json, start, end) => cellText(readCell(json, start, end)!);
    case 'BYTES':
      return (json, start, end) => {
        const text = readCell(json, start, end);
        return typeof text === 'string' ? fromBase64(text) : undefined;
      };
    case 'ARRAY': {
      const read = declaredReader(type.element, `An element of ${name}`, cuts);
      return containerReader(OPEN_ARRAY, (json, elements) => elements.map(({ start, end }) => read(json, start, end)));
    }
    case 'MAP': {
      const read = declaredReader(type.value, `A value of ${name}`, cuts);
      return containerReader(
        OPEN_OBJECT,
        (json, members) => new Map(members.map((each) => [each.name, read(json, each.start, each.end)])),
      );
    }
    case 'STRUCT': {
      const fields = type.fields.map((field) => ({
        name: fieldName({ text: field.name, quoted: true }),
        read: declaredReader(field.type, `${name}->${field.name}`, cuts),
      }));
      const find = membersFinder(fields.map((field) => field.name));
      return containerReader(OPEN_OBJECT, (json, members) => {
        const found = find(members);
        return fields.map((field, place) => {
          const member = found[place];
          return member ? field.read(json, member.start, member.end) : null;
        });
      });
    }
    default:
      return scalarReader(type, cuts);
  }
}

/** `read` gives `undefined`, or throws ValueError, for what the type cannot hold exactly. */
function orUndecodable<Args extends unknown[]>(
  read: (...args: Args) => Value,
  found: (...args: Args) => string,
  type: SqlType,
  name: string,
): (...args: Args) => Value {
  return (...args) => {
    try {
      const value = read(...args);
      if (value !== undefined) return value;
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
    }
    throw new Undecodable(`${name} is declared ${typeName(type)}, but holds ${excerpt(found(...args))}.`);
  };
}

/**
 * Reads a token as its declared type. One that the type cannot hold exactly makes the record undecodable, unless the
 * reader `cuts` a number to fit a whole type, as a server does.
 */
export function declaredReader(type: SqlType, name: string, cuts = false): TokenReader {
  const read = readerOf(type, name, cuts);
  return orUndecodable<Parameters<TokenReader>>(
    (json, start, end) => (json.bytes[start] === LETTER_N ? null : read(json, start, end)),
    ({ bytes }, start, end) => bytes.toString('utf8', start, end),
    type,
    name,
  );
}

/** The same for a field of the DELIMITED format. */
export function declaredTextReader(type: SqlType, name: string): (text: string) => Value {
  const fromNumber = numberConverter(type);
  const read = (text: string): Value => {
    if (type.kind === 'STRING' || type.kind === 'JSON') return text;
    if (type.kind === 'BYTES') return fromBase64(text);
    if (type.kind === 'BOOLEAN') return /^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : undefined;
    return type.kind === 'DOUBLE' ? converterFor({ kind: 'STRING' }, type)?.(text) : fromNumber(parseExact(text));
  };
  return orUndecodable(read, (text) => text, type, name);
}
