import type { JsonOutput } from '../json/output.ts';
import type { JsonValue } from '../json/tree.ts';
import { fitFloating, printDouble, printFloat } from '../values/numbers.ts';
import { OUTLINES, type Outline } from '../values/outline.ts';
import type { BinaryReader } from './reader.ts';
import { filledBytes } from './write.ts';

/** Little-endian, as both Avro and Protobuf have them. */
interface Floating extends Outline {
  read(input: BinaryReader, output: JsonOutput): void;
  write(value: JsonValue, path: string): Buffer;
}

export const FLOAT: Floating = {
  ...OUTLINES.double,
  read: (input, output) => printFloat(input.view.getFloat32(input.take(4), true), output),
  write: (value, path) => filledBytes(4, (bytes) => bytes.writeFloatLE(fitFloating(value, path, 'float'))),
};

export const DOUBLE: Floating = {
  ...OUTLINES.double,
  read: (input, output) => printDouble(input.view.getFloat64(input.take(8), true), output),
  write: (value, path) => filledBytes(8, (bytes) => bytes.writeDoubleLE(fitFloating(value, path, 'double'))),
};
