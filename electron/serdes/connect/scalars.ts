import { isWhole } from '../../../shared/values/exact.ts';
import { viewOf } from '../json/output.ts';
import { readString } from '../json/strings.ts';
import { type JsonSyntax, OPEN_OBJECT, QUOTE } from '../json/syntax.ts';
import { childrenOf, isNumberStart, readCell, readExact } from '../json/tokens.ts';
import { JsonNumber, type JsonValue } from '../json/tree.ts';
import { Undecodable } from '../undecodable.ts';
import { fitScaled, printScaled, readUnits, unitsBytes } from '../values/decimals.ts';
import { fitBase64, fitBoolean, fitString, fromBase64 } from '../values/fit.ts';
import type { BytesMeaning, IntegerMeaning, Meaning } from '../values/logical.ts';
import { fitFloating, fitInteger, signedRange } from '../values/numbers.ts';
import { OUTLINES } from '../values/outline.ts';
import type { ConnectPart } from './part.ts';

function plainInteger(bits: number): ConnectPart {
  const range = signedRange(bits);
  return {
    ...(bits === 64 ? OUTLINES.bigint : OUTLINES.int),
    write: (value, path) => new JsonNumber(fitInteger(value, path, range)),
  };
}

function floating(width: 'float' | 'double'): ConnectPart {
  return {
    ...OUTLINES.double,
    write(value, path) {
      fitFloating(value, path, width);
      return value;
    },
  };
}

const SCALARS = new Map<string, ConnectPart>([
  ['boolean', { ...OUTLINES.boolean, write: fitBoolean }],
  ['int8', plainInteger(8)],
  ['int16', plainInteger(16)],
  ['int32', plainInteger(32)],
  ['int64', plainInteger(64)],
  ['float', floating('float')],
  ['double', floating('double')],
  ['string', { ...OUTLINES.string, write: fitString }],
  ['bytes', { ...OUTLINES.bytes, write: (value, path) => fitBase64(value, path).toString('base64') }],
]);

function timePart(stored: ConnectPart, { type, example, print, parse }: IntegerMeaning): ConnectPart {
  return {
    type,
    example,
    rewrite(rewriter, start) {
      const { json } = rewriter;
      const end = json.skipValue(start, 0);
      const units = isNumberStart(json.bytes[start]!) ? readExact(json, start, end) : undefined;
      if (units !== undefined && isWhole(units)) print(units, rewriter.replace(start, end));
      return end;
    },
    write: (value, path) => stored.write(parse(value, path), path),
  };
}

function decimalBytes(json: JsonSyntax, start: number, end: number): Buffer {
  const bytes = json.bytes[start] === QUOTE ? fromBase64(readString(json, start, end)) : undefined;
  if (!bytes) throw new Undecodable('A decimal is neither a number nor base64.');
  return bytes;
}

/** With `decimal.format=NUMERIC` the value is a number already. Connect reads both forms. */
function decimalPart({ type, example, print, parse }: BytesMeaning): ConnectPart {
  return {
    type,
    example,
    rewrite(rewriter, start) {
      const { json } = rewriter;
      const end = json.skipValue(start, 0);
      if (json.bytes[start] !== QUOTE) return end;
      const bytes = decimalBytes(json, start, end);
      print({ bytes, view: viewOf(bytes) }, 0, bytes.length, rewriter.replace(start, end));
      return end;
    },
    write: (value, path) => parse(value, path).toString('base64'),
  };
}

export const VARIABLE_DECIMAL_PART: ConnectPart = {
  ...OUTLINES.decimal,
  rewrite(rewriter, start) {
    const { json } = rewriter;
    const end = json.skipValue(start, 0);
    const members = json.bytes[start] === OPEN_OBJECT ? childrenOf(json, start) : [];
    const [scale, value] = ['scale', 'value'].map((wanted) => members.find(({ name }) => name === wanted));
    const places = scale && readCell(json, scale.start, scale.end);
    if (members.length !== 2 || !value || typeof places !== 'number' || !Number.isInteger(places)) return end;
    const bytes = decimalBytes(json, value.start, value.end);
    printScaled(readUnits(bytes, 0, bytes.length), places, rewriter.replace(start, end));
    return end;
  },
  write(value, path) {
    const { units, scale } = fitScaled(value, path);
    return new Map<string, JsonValue>([
      ['scale', new JsonNumber(scale)],
      ['value', unitsBytes(units).toString('base64')],
    ]);
  },
};

export function scalarPart(type: string, meaning: Meaning | undefined): ConnectPart | undefined {
  const stored = SCALARS.get(type);
  if (meaning?.base === 'bytes' && type === 'bytes') return decimalPart(meaning);
  return stored && meaning?.base === 'integer' && type.startsWith('int') ? timePart(stored, meaning) : stored;
}
