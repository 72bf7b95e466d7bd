import { type Cell, cellText } from '../cell.ts';
import { DAY_MS, parseIsoTime } from '../time.ts';
import { type DecimalDigits, isInferred, isNumeric, type SqlType, typeName } from '../types.ts';
import { eventTimeOf } from './event-time.ts';
import {
  type Exact,
  exactText,
  isWhole,
  parseExact,
  roundExact,
  toDecimal,
  toDouble,
  truncateExact,
  wrap,
} from './exact.ts';
import { valueText } from './text.ts';
import { isNull, type Value, ValueError } from './value.ts';

/** Takes a value that is not null. Throws ValueError where the value does not fit. */
export type Converter = (value: Value) => Value;

export const unchanged: Converter = (value) => value;

/** A value for a message, short enough to read. */
export function excerpt(text: string): string {
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

function refuse(text: string, type: SqlType): never {
  throw new ValueError(`"${excerpt(text)}" is not a valid ${typeName(type)}`);
}

function fitDecimal(value: Exact, { precision, scale }: DecimalDigits): Exact {
  const rounded = roundExact(value, scale);
  const wholeDigits = precision - scale;
  const fits = typeof rounded === 'number' ? Math.abs(rounded) < 10 ** wholeDigits : toDecimal(rounded).e < wholeDigits;
  if (!fits) throw new ValueError(`${excerpt(String(value))} does not fit DECIMAL(${precision}, ${scale})`);
  return rounded;
}

/** Only a number whose width was declared `wraps`, as in ksqlDB. */
function exactConverter(to: SqlType, wraps = true): Converter {
  if (isInferred(to)) return unchanged;
  if (to.kind === 'DOUBLE') return (value) => toDouble(value as Exact);
  if (to.kind === 'DECIMAL') {
    const { digits } = to;
    return (value) => fitDecimal(value as Exact, digits as DecimalDigits);
  }
  return (value) => {
    const whole = truncateExact(value as Exact);
    const wrapped = wrap(whole, to.kind === 'INT' ? 32 : 64);
    return wraps || wrapped === whole ? wrapped : refuse(String(value), to);
  };
}

function doubleConverter(to: SqlType): Converter {
  if (to.kind === 'DOUBLE') return unchanged;
  if (to.kind === 'DECIMAL') {
    const toDigits = exactConverter(to);
    return (value) => toDigits(parseExact(String(value)) ?? refuse(String(value), to));
  }
  // Java saturates a double that is out of range, and takes NaN as 0.
  const limit = to.kind === 'INT' ? 2n ** 31n : 2n ** 63n;
  return (value) => {
    const whole = Math.trunc(value as number) || 0;
    return wrap(whole >= limit ? limit - 1n : whole <= -limit ? -limit : BigInt(whole), 64);
  };
}

const SPECIAL_DOUBLE = /^[+-]?(NaN|Infinity)$/;
const TIME_OF_DAY = /^\d\d:\d\d(:\d\d(\.\d+)?)?$/;

export function parseBoolean(text: string): boolean | undefined {
  const word = text.toLowerCase();
  if (word === '') return undefined;
  if ('true'.startsWith(word) || 'yes'.startsWith(word)) return true;
  return 'false'.startsWith(word) || 'no'.startsWith(word) ? false : undefined;
}

function textParser(to: SqlType): ((text: string) => Value) | undefined {
  switch (to.kind) {
    case 'BOOLEAN':
      return parseBoolean;
    case 'INT':
    case 'BIGINT':
      return (text) => {
        const value = /^[+-]?\d+$/.test(text) ? parseExact(text) : undefined;
        return value !== undefined && isWhole(value) && wrap(value, to.kind === 'INT' ? 32 : 64) === value
          ? value
          : undefined;
      };
    case 'DOUBLE':
      return (text) => (parseExact(text) !== undefined || SPECIAL_DOUBLE.test(text) ? Number(text) : undefined);
    case 'DECIMAL': {
      const toDigits = exactConverter(to);
      return (text) => {
        const value = parseExact(text);
        return value === undefined ? undefined : toDigits(value);
      };
    }
    case 'TIMESTAMP':
      return parseIsoTime;
    case 'DATE':
      return (text) => {
        const time = parseIsoTime(text);
        return time === undefined ? undefined : Math.floor(time / DAY_MS);
      };
    case 'TIME':
      return (text) => (TIME_OF_DAY.test(text) ? parseIsoTime(`1970-01-01T${text}`) : undefined);
    default:
      return undefined;
  }
}

function timeConverter(from: SqlType, to: SqlType): Converter | undefined {
  if (from.kind === 'DATE' && to.kind === 'TIMESTAMP') return (days) => (days as number) * DAY_MS;
  if (from.kind !== 'TIMESTAMP') return undefined;
  if (to.kind === 'DATE') return (time) => Math.floor((time as number) / DAY_MS);
  return to.kind === 'TIME' ? (time) => (((time as number) % DAY_MS) + DAY_MS) % DAY_MS : undefined;
}

function keepingNull(convert: Converter | undefined): Converter | undefined {
  return convert && ((value) => (isNull(value) ? null : convert(value)));
}

function containerConverter(from: SqlType, to: SqlType): Converter | undefined {
  if (from.kind === 'ARRAY' && to.kind === 'ARRAY') {
    const element = keepingNull(converterFor(from.element, to.element));
    return element && ((value) => (value as Value[]).map(element));
  }
  if (from.kind === 'MAP' && to.kind === 'MAP') {
    const [key, each] = [keepingNull(converterFor(from.key, to.key)), keepingNull(converterFor(from.value, to.value))];
    if (!key || !each) return undefined;
    return (value) => new Map([...(value as Map<Value, Value>)].map((entry) => [key(entry[0]), each(entry[1])]));
  }
  if (from.kind !== 'STRUCT' || to.kind !== 'STRUCT') return undefined;
  const fields = to.fields.map(({ name, type }): Converter | undefined => {
    const index = from.fields.findIndex((field) => field.name === name);
    const convert = keepingNull(converterFor(from.fields[index]?.type ?? { kind: 'NULL' }, type));
    return convert && ((struct) => convert((struct as Value[])[index]));
  });
  return fields.every((field) => field !== undefined) ? (value) => fields.map((field) => field(value)) : undefined;
}

/** An undeclared field is cast by what it holds in each record. */
function cellConverter(to: SqlType): Converter | undefined {
  if (to.kind === 'STRING') return (value) => cellText(value as NonNullable<Cell>);
  const fromText = converterFor({ kind: 'STRING' }, to);
  if (!fromText) return undefined;
  if (to.kind === 'TIMESTAMP') {
    return (value) => {
      const time = eventTimeOf(value as Cell);
      return Number.isNaN(time) ? refuse(cellText(value as NonNullable<Cell>), to) : time;
    };
  }
  const fromNumber = isNumeric(to) ? exactConverter(to, false) : undefined;
  return (value) => {
    const text = cellText(value as NonNullable<Cell>);
    const number = typeof value === 'string' ? undefined : parseExact(text);
    if (number === undefined) return fromText(text);
    return fromNumber ? fromNumber(number) : refuse(text, to);
  };
}

/** For the types that JSON itself has. */
function toCellConverter(from: SqlType): Converter | undefined {
  if (from.kind === 'STRING' || from.kind === 'BOOLEAN') return unchanged;
  if (!isNumeric(from) || from.kind === 'DOUBLE') return undefined;
  return (value) => (typeof value === 'number' ? value : { kind: 'number', text: exactText(value as Exact) });
}

/** What CAST does, or `undefined` where there is no such cast. */
export function converterFor(from: SqlType, to: SqlType): Converter | undefined {
  if (from.kind === 'NULL') return unchanged;
  if (from.kind === 'JSON') return to.kind === 'JSON' ? unchanged : cellConverter(to);
  if (to.kind === 'JSON') return toCellConverter(from);
  if (isNumeric(from) && isNumeric(to))
    return from.kind === 'DOUBLE' ? doubleConverter(to) : exactConverter(to, !isInferred(from));
  if (to.kind === 'STRING') return from.kind === 'BYTES' ? undefined : (value) => valueText(value, from);
  if (from.kind === 'ARRAY' || from.kind === 'MAP' || from.kind === 'STRUCT') return containerConverter(from, to);
  if (from.kind === to.kind) return unchanged;
  if (from.kind !== 'STRING') return timeConverter(from, to);
  const parse = textParser(to);
  return parse && ((text) => parse((text as string).trim()) ?? refuse(text as string, to));
}
