import type { Side } from '../../shared/decoding.ts';
import type { SchemaId } from '../registry/framing.ts';
import { isEnvelope } from '../serdes/connect/envelope.ts';
import { OPEN_ARRAY, OPEN_OBJECT, QUOTE } from '../serdes/json/syntax.ts';
import { opensAsJson } from './cells.ts';
import { isPrintable, isText, type Payload } from './payloads.ts';

export type FixedKind = 'int32' | 'int64' | 'double' | 'uuid';

export type Guess =
  | { readonly kind: 'json' | 'text' | 'hex' | 'registry' | 'connect' | 'jsonInString' }
  /** `alone` where the sample held nothing else, so a payload of this size that spells text does so by chance. */
  | { readonly kind: FixedKind; readonly size: number; readonly alone: boolean };

/** Registries count from 1, or from 100,001 on Confluent Cloud, while chance bytes show ids in the millions. */
const BELIEVABLE_IDS = 2 ** 22;
/** With fewer, a shared size says little. */
const SEVERAL = 8;

export function isBelievable(id: SchemaId | undefined): boolean {
  return typeof id === 'number' && id < BELIEVABLE_IDS;
}

export function opensAsJsonInString({ bytes, start, length }: Payload): boolean {
  return length > 2 && bytes[start] === QUOTE && (bytes[start + 1] === OPEN_OBJECT || bytes[start + 1] === OPEN_ARRAY);
}

export function isUuid({ bytes, start }: Payload): boolean {
  const version = bytes.readUInt8(start + 6) >> 4;
  return version >= 1 && version <= 8 && bytes.readUInt8(start + 8) >> 6 === 0b10;
}

function isEverydayDouble({ bytes, start }: Payload): boolean {
  const size = Math.abs(bytes.readDoubleBE(start));
  return size > 1e-12 && size < 1e16;
}

function most(sample: readonly Payload[], test: (payload: Payload) => boolean): boolean {
  return sample.filter(test).length * 2 > sample.length;
}

/** Any four or eight bytes are some number, so it takes more than their size to show them as one. */
function areIntegers(payloads: readonly Payload[], side: Side): boolean {
  const distinct = new Set(payloads.map(({ contents }) => contents.toString('hex'))).size;
  if (side === 'key' && distinct >= SEVERAL) return true;
  return most(payloads, ({ bytes, start }) => {
    const top = bytes.readInt16BE(start);
    return top >= -1 && top < (distinct > 1 ? 0x100 : 1);
  });
}

function fixedKind(payloads: readonly Payload[], size: number, side: Side): FixedKind | undefined {
  if (size === 16) return payloads.every(isUuid) ? 'uuid' : undefined;
  if (size === 8) {
    const nonZero = payloads.filter(({ contents }) => contents.some((byte) => byte !== 0));
    if (nonZero.filter(isEverydayDouble).length > nonZero.length * 0.9) return 'double';
  }
  if ((size !== 4 && size !== 8) || !areIntegers(payloads, side)) return undefined;
  return size === 4 ? 'int32' : 'int64';
}

/** The kind of number or UUID that the sample holds, if most of it is binary and all of that is of one size. */
export function guessFixed(sample: readonly Payload[], side: Side): Guess | undefined {
  const binary = sample.filter((payload) => !isPrintable(payload));
  const size = binary[0]?.length ?? 0;
  if (binary.length * 2 <= sample.length || binary.some(({ length }) => length !== size)) return undefined;
  const kind = fixedKind(binary, size, side);
  return kind && { kind, size, alone: sample.every(({ length }) => length === size) };
}

/** Whether the ids that its first bytes spell are too many to be a topic's schemas. */
export function showsChanceIds(sample: readonly Payload[]): boolean {
  const ids = new Set(sample.map(({ header, schemaId }) => (header ? undefined : schemaId)));
  return ids.size > Math.max(2 * SEVERAL, sample.length / 10);
}

/** What most of the sample is, going by its bytes alone. */
export function guessByLooks(sample: readonly Payload[]): Guess {
  if (
    most(sample, ({ header, schemaId }) => header !== undefined || isBelievable(schemaId)) &&
    !showsChanceIds(sample)
  ) {
    return { kind: 'registry' };
  }
  const opens = ({ bytes, start, end }: Payload): boolean => opensAsJson(bytes, start, end);
  if (most(sample, (payload) => opens(payload) && isEnvelope(payload.bytes, payload.start, payload.end))) {
    return { kind: 'connect' };
  }
  if (most(sample, opens)) return { kind: 'json' };
  if (most(sample, opensAsJsonInString)) return { kind: 'jsonInString' };
  return { kind: most(sample, isText) ? 'text' : 'hex' };
}
