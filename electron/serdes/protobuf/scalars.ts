import { DOUBLE, FLOAT } from '../binary/floating.ts';
import { type BinaryReader, joinSigned, joinUnsigned } from '../binary/reader.ts';
import { filledBytes, varintBytes, zigzagBytes } from '../binary/write.ts';
import { FALSE, type JsonOutput, Literal, TRUE } from '../json/output.ts';
import { JsonNumber, type JsonValue } from '../json/tree.ts';
import { fitBase64, fitBoolean, fitText, unknownSymbol } from '../values/fit.ts';
import { printText } from '../values/logical.ts';
import { fitInteger, INT32, INT64, type IntegerRange, UINT32, UINT64 } from '../values/numbers.ts';
import { OUTLINES, type Outline } from '../values/outline.ts';
import { DELIMITED, FIXED32, FIXED64, VARINT } from './wire.ts';

/** The type of a field's values. It reads and writes their content, without tag or length. */
export interface ProtoValue extends Outline {
  readonly wire: number;
  read(input: BinaryReader, output: JsonOutput): void;
  write(value: JsonValue, path: string): Buffer;
}

const UNSIGNED_LONG: Outline = { type: { kind: 'DECIMAL', digits: { precision: 20, scale: 0 } }, example: '0' };

function integer(
  range: IntegerRange,
  wire: number,
  read: ProtoValue['read'],
  toBytes: (value: bigint) => Buffer = varintBytes,
): ProtoValue {
  return {
    ...(range === INT32 ? OUTLINES.int : range === UINT64 ? UNSIGNED_LONG : OUTLINES.bigint),
    wire,
    read,
    // Protobuf's own JSON quotes long numbers, and every map key.
    write: (value, path) =>
      toBytes(
        fitInteger(typeof value === 'string' && /^-?\d+$/.test(value) ? new JsonNumber(value) : value, path, range),
      ),
  };
}

function fourBytes(value: bigint): Buffer {
  return filledBytes(4, (bytes) => bytes.writeUInt32LE(Number(BigInt.asUintN(32, value))));
}

function eightBytes(value: bigint): Buffer {
  return filledBytes(8, (bytes) => bytes.writeBigUInt64LE(BigInt.asUintN(64, value)));
}

function longReader(join: typeof joinSigned): ProtoValue['read'] {
  return (input, output) => {
    const start = input.take(8);
    output.integer(join(input.view.getInt32(start, true), input.view.getInt32(start + 4, true)));
  };
}

function readSint32(input: BinaryReader, output: JsonOutput): void {
  const low = input.varint();
  output.integer((low >>> 1) ^ -(low & 1));
}

export const SCALARS = {
  double: { ...DOUBLE, wire: FIXED64 },
  float: { ...FLOAT, wire: FIXED32 },
  int32: integer(INT32, VARINT, (input, output) => output.integer(input.varint())),
  uint32: integer(UINT32, VARINT, (input, output) => output.integer(input.varint() >>> 0)),
  sint32: integer(INT32, VARINT, readSint32, zigzagBytes),
  int64: integer(INT64, VARINT, (input, output) => output.integer(joinSigned(input.varint(), input.high))),
  uint64: integer(UINT64, VARINT, (input, output) => output.integer(joinUnsigned(input.varint(), input.high))),
  sint64: integer(INT64, VARINT, (input, output) => output.integer(input.zigzag()), zigzagBytes),
  fixed32: integer(
    UINT32,
    FIXED32,
    (input, output) => output.integer(input.view.getUint32(input.take(4), true)),
    fourBytes,
  ),
  sfixed32: integer(
    INT32,
    FIXED32,
    (input, output) => output.integer(input.view.getInt32(input.take(4), true)),
    fourBytes,
  ),
  fixed64: integer(UINT64, FIXED64, longReader(joinUnsigned), eightBytes),
  sfixed64: integer(INT64, FIXED64, longReader(joinSigned), eightBytes),
  bool: {
    ...OUTLINES.boolean,
    wire: VARINT,
    read: (input, output) => output.literal((input.varint() | input.high) === 0 ? FALSE : TRUE),
    write: (value, path) => Buffer.of(Number(fitBoolean(value, path))),
  },
  string: {
    ...OUTLINES.string,
    wire: DELIMITED,
    read: (input, output) => printText(input, input.position, input.end, output),
    write: fitText,
  },
  bytes: {
    ...OUTLINES.bytes,
    wire: DELIMITED,
    read: (input, output) => output.base64(input.bytes, input.position, input.end),
    write: fitBase64,
  },
} satisfies Record<string, ProtoValue>;

export function scalarNamed(name: string): ProtoValue | undefined {
  return Object.hasOwn(SCALARS, name) ? SCALARS[name as keyof typeof SCALARS] : undefined;
}

/** A number that has no symbol stays a number. Of aliases, the first is shown. */
export function enumValue(numbers: ReadonlyMap<string | null, number>): ProtoValue {
  const symbols = [...numbers.keys()];
  const literals = new Map([...numbers].reverse().map(([name, number]) => [number, new Literal(JSON.stringify(name))]));
  return {
    type: OUTLINES.string.type,
    example: JSON.stringify(symbols[0]),
    wire: VARINT,
    read(input, output) {
      const number = input.varint();
      const literal = literals.get(number);
      if (literal) output.literal(literal);
      else output.integer(number);
    },
    write(value, path) {
      if (value instanceof JsonNumber) return SCALARS.int32.write(value, path);
      const number = typeof value === 'string' || value === null ? numbers.get(value) : undefined;
      if (number === undefined) throw unknownSymbol(symbols.map(String), value, path);
      return varintBytes(number);
    },
  };
}
