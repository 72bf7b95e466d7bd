import type { SqlType } from '../../shared/types.ts';
import type { JsonOutput } from './json/output.ts';

/**
 * A format with a schema. Its payloads become JSON, which search, columns and the engine then read as they do any other.
 *
 * Numbers keep every digit, and decimals their scale. NaN and the infinities are strings. Bytes are base64. Dates and
 * times are ISO-8601 with all their digits, and typed STRING where SQL's milliseconds would cut them. Enums are their
 * symbols, and unions have no wrappers.
 */
export interface Codec {
  /** JSON where no one SQL type fits, as for a union of several types or a recursive record. */
  readonly type: SqlType;
  /** JSON of the right shape, for a user to fill in. */
  readonly example: string;
  /** Appends the payload's JSON, and gives the position after what it read. Throws `Undecodable`. */
  decode(bytes: Buffer, start: number, end: number, output: JsonOutput): number;
  /**
   * The reverse. Throws a RiffleError that names the field that does not fit. `earlier` is the payload that the JSON is
   * an edit of, from which Avro takes the branches of its unions.
   */
  encode(json: string, earlier?: Buffer): Buffer;
}

export interface CompiledSchema {
  /** Protobuf's messages, in declared order; otherwise empty. */
  readonly messages: readonly { readonly name: string; readonly indexes: readonly number[] }[];
  /** Only Protobuf has use for `indexes`, which default to its first message. Throws `Undecodable` if there is none. */
  codec(indexes?: readonly number[]): Codec;
}
