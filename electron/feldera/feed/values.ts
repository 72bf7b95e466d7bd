import { unlessRefused } from '../../../shared/errors.ts';
import { parseIsoTime } from '../../../shared/time.ts';
import type { SqlType } from '../../../shared/types.ts';
import { parseExact, toDecimal } from '../../../shared/values/exact.ts';
import { certainDay, momentReader, readClock } from '../../files/values/dates.ts';
import { cellWriter } from '../../files/values/writers.ts';
import { cellJson } from '../../formats/json-lines.ts';
import { JsonNumber, type JsonValue, parseValue, printJson, textOf } from '../../serdes/json/tree.ts';

/** A value as JSON that its column takes, or `undefined` where it has no such spelling. */
export type ValueWriter = (value: NonNullable<JsonValue>) => string | undefined;

const WHOLE = /^-?(?:0|[1-9]\d*)$/;
const PLAIN = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
/** As Riffle shows and exports bytes. */
const HEX = /^0x(?:[\da-f]{2})*$/i;
const TIMESTAMP_PLACES = 6;
const readMoment = momentReader(undefined);
const readBoolean = cellWriter('boolean', {});

function plainText(value: JsonValue): string {
  return typeof value === 'string' ? value : printJson(value);
}

/** JSON that is held in text, as a CSV's cell holds an array. Anything else comes back as it is. */
export function unwrapped(value: JsonValue): JsonValue {
  return typeof value === 'string' ? (unlessRefused(() => parseValue(value)) ?? value) : value;
}

/** The server takes no `5.0` or `1e3` for an integer, and no text for a double. */
function numberWriter(ready: RegExp): ValueWriter {
  return (value) => {
    const text = plainText(value).trim();
    if (ready.test(text)) return text;
    const exact = parseExact(text);
    return exact === undefined ? undefined : toDecimal(exact).toFixed();
  };
}

/** In UTC, as "2031-04-09 07:30:00.250". A number is not read, since nothing tells its unit. */
function momentText(value: JsonValue): string | undefined {
  if (typeof value !== 'string') return undefined;
  const { days, clock = '00:00:00', zone = 'Z' } = readMoment(value.trim());
  const day = certainDay(days);
  if (day === undefined || zone === 'Z') return day && `${day} ${clock}`;
  const time = parseIsoTime(`${day}T${clock.slice(0, 8)}${zone}`);
  return time === undefined ? undefined : new Date(time).toISOString().slice(0, 19).replace('T', ' ') + clock.slice(8);
}

function bytesOf(value: JsonValue): string | undefined {
  const base64 = textOf(value, '$base64');
  if (base64 !== undefined) return `[${Buffer.from(base64, 'base64').join()}]`;
  if (typeof value === 'string' && HEX.test(value)) return `[${Buffer.from(value.slice(2), 'hex').join()}]`;
  const array = unwrapped(value);
  return Array.isArray(array) ? printJson(array) : undefined;
}

function quoted(text: string | undefined): string | undefined {
  return text && `"${text}"`;
}

/** The server takes a finer value, and drops the rest without a word. */
export function placesKept(type: SqlType): number | undefined {
  if (type.kind === 'DECIMAL') return type.digits?.scale;
  return type.kind === 'TIMESTAMP' ? TIMESTAMP_PLACES : undefined;
}

export const SCALAR_WRITERS: Partial<Record<SqlType['kind'], ValueWriter>> = {
  STRING: (value) => cellJson(plainText(value)),
  BOOLEAN: (value) => readBoolean(plainText(value)),
  INT: numberWriter(WHOLE),
  BIGINT: numberWriter(WHOLE),
  DECIMAL: numberWriter(PLAIN),
  DOUBLE: (value) => (value instanceof JsonNumber ? value.text : numberWriter(PLAIN)(value)),
  TIMESTAMP: (value) => quoted(momentText(value)),
  DATE: (value) => quoted(/^(.+) 00:00:00(?:\.0+)?$/.exec(momentText(value) ?? '')?.[1]),
  TIME: (value) => quoted(readClock(plainText(value).trim())),
  BYTES: bytesOf,
};
