import type { BinaryReader } from '../binary/reader.ts';
import type { JsonOutput } from '../json/output.ts';
import type { JsonValue } from '../json/tree.ts';
import type { Outline } from '../values/outline.ts';

export type Read = (input: BinaryReader, output: JsonOutput) => void;

/** One type of an Avro schema, compiled. */
export interface AvroPart extends Outline {
  /** What a union calls it: its full name, or else its type. */
  readonly name: string;
  readonly isRecord?: boolean;
  readonly read: Read;
  /** A field's default `isDefault`: there, bytes are characters up to U+00FF, whatever their logical type. */
  write(value: JsonValue, path: string, isDefault: boolean): Buffer;
}
