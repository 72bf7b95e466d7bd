import type { BinaryReader } from '../binary/reader.ts';
import type { JsonOutput } from '../json/output.ts';
import type { JsonValue } from '../json/tree.ts';
import type { Outline } from '../values/outline.ts';

export type Read = (input: BinaryReader, output: JsonOutput) => void;

/** A value as it was before an edit. */
export interface Earlier {
  readonly bytes: Buffer;
  readonly json: string;
}

/** One type of an Avro schema, compiled. */
export interface AvroPart extends Outline {
  /** What a union calls it: its full name, or else its type. */
  readonly name: string;
  readonly isRecord?: boolean;
  readonly read: Read;
  /**
   * A field's default `isDefault`: there, bytes are characters up to U+00FF, whatever their logical type. `earlier` is
   * what the value is an edit of.
   */
  write(value: JsonValue, path: string, isDefault: boolean, earlier?: Buffer): Buffer;
}
