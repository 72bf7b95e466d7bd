import { counted } from '../../../shared/wording.ts';
import type { BinaryReader } from '../binary/reader.ts';
import { zigzagBytes } from '../binary/write.ts';
import { FALSE, Literal, NULL, TRUE } from '../json/output.ts';
import type { JsonValue } from '../json/tree.ts';
import { Undecodable } from '../undecodable.ts';
import { fitBoolean, fitString, fitText, misfit, mustBe, unknownSymbol } from '../values/fit.ts';
import { type BytesMeaning, type IntegerMeaning, printText } from '../values/logical.ts';
import { fitInteger, INT32, INT64 } from '../values/numbers.ts';
import { OUTLINES } from '../values/outline.ts';
import type { AvroPart } from './part.ts';

const LONG_INT = new Undecodable('The payload has an int of more than 32 bits.');
const NEGATIVE_LENGTH = new Undecodable('The payload has a negative length.');

export function readInt(input: BinaryReader): number {
  const low = input.varint();
  if (input.high !== 0) throw LONG_INT;
  return (low >>> 1) ^ -(low & 1);
}

/** Steps over a length and its bytes, and gives where those start. */
export function takeSized(input: BinaryReader): number {
  const length = readInt(input);
  if (length < 0) throw NEGATIVE_LENGTH;
  return input.take(length);
}

export function sizedBytes(bytes: Buffer): Buffer {
  return Buffer.concat([zigzagBytes(bytes.length), bytes]);
}

export const NULL_PART: AvroPart = {
  ...OUTLINES.null,
  name: 'null',
  read: (_input, output) => output.literal(NULL),
  write(value, path) {
    if (value !== null) throw mustBe('null', value, path);
    return Buffer.alloc(0);
  },
};

export const BOOLEAN_PART: AvroPart = {
  ...OUTLINES.boolean,
  name: 'boolean',
  read(input, output) {
    const byte = input.bytes[input.take(1)]!;
    if (byte > 1) throw new Undecodable(`The payload has ${byte} for a boolean.`);
    output.literal(byte === 1 ? TRUE : FALSE);
  },
  write: (value, path) => Buffer.of(Number(fitBoolean(value, path))),
};

export function integerPart(name: 'int' | 'long', meaning?: IntegerMeaning): AvroPart {
  const isInt = name === 'int';
  const { type, example } = meaning ?? (isInt ? OUTLINES.int : OUTLINES.bigint);
  const print = meaning?.print;
  return {
    name,
    type,
    example,
    read: print
      ? (input, output) => print(isInt ? readInt(input) : input.zigzag(), output)
      : (input, output) => output.integer(isInt ? readInt(input) : input.zigzag()),
    write: (value, path) =>
      zigzagBytes(fitInteger(meaning ? meaning.parse(value, path) : value, path, isInt ? INT32 : INT64)),
  };
}

export function stringPart({ type, example, parse }: BytesMeaning): AvroPart {
  return {
    name: 'string',
    type,
    example,
    read: (input, output) => printText(input, takeSized(input), input.position, output),
    write: (value, path, isDefault) => sizedBytes(isDefault ? fitText(value, path) : parse(value, path)),
  };
}

function defaultBytes(value: JsonValue, path: string): Buffer {
  return Buffer.from(fitString(value, path), 'latin1');
}

export function bytesPart({ type, example, print, parse }: BytesMeaning): AvroPart {
  return {
    name: 'bytes',
    type,
    example,
    read: (input, output) => print(input, takeSized(input), input.position, output),
    write: (value, path, isDefault) => sizedBytes(isDefault ? defaultBytes(value, path) : parse(value, path)),
  };
}

export function fixedPart(name: string, size: number, { type, example, print, parse }: BytesMeaning): AvroPart {
  return {
    name,
    type,
    example: type.kind === 'BYTES' && size <= 1024 ? `"${Buffer.alloc(size).toString('base64')}"` : example,
    read: (input, output) => print(input, input.take(size), input.position, output),
    write(value, path, isDefault) {
      const bytes = isDefault ? defaultBytes(value, path) : parse(value, path, size);
      if (bytes.length !== size) throw misfit(path, `must take ${counted(size, 'byte')}, but takes ${bytes.length}`);
      return bytes;
    },
  };
}

export function enumPart(name: string, symbols: readonly string[]): AvroPart {
  const literals = symbols.map((symbol) => new Literal(JSON.stringify(symbol)));
  return {
    name,
    type: OUTLINES.string.type,
    example: JSON.stringify(symbols[0]),
    read(input, output) {
      const index = readInt(input);
      const literal = literals[index];
      if (!literal) throw new Undecodable(`The enum ${name} has no symbol ${index}.`);
      output.literal(literal);
    },
    write(value, path) {
      const index = typeof value === 'string' ? symbols.indexOf(value) : -1;
      if (index < 0) throw unknownSymbol(symbols, value, path);
      return zigzagBytes(index);
    },
  };
}
