import { unlessRefused } from '../../../shared/errors.ts';
import { MAX_REVISION } from '../../../shared/events.ts';
import { JsonNumber, type JsonObject, parseValue, printJson } from '../../serdes/json/tree.ts';
import { asBuffer } from '../../sources/packed-records.ts';

/** What a stream's metadata hides of it. */
export interface Retention {
  readonly softDeleted: boolean;
  readonly truncateBefore: number;
  readonly maxCount: number;
  readonly maxAgeMs: number;
}

export const KEEP_ALL: Retention = { softDeleted: false, truncateBefore: 0, maxCount: Infinity, maxAgeMs: Infinity };

/** A server takes any bytes as metadata, and what it cannot read has no effect. */
function membersOf(metadata: Uint8Array): JsonObject {
  const value = unlessRefused(() => parseValue(asBuffer(metadata).toString()));
  return value instanceof Map ? value : new Map();
}

export function retentionOf(metadata: Uint8Array): Retention {
  const members = membersOf(metadata);
  function positive(name: string): bigint | undefined {
    const value = members.get(name);
    return value instanceof JsonNumber && /^[1-9]\d{0,18}$/.test(value.text) ? BigInt(value.text) : undefined;
  }
  return {
    softDeleted: positive('$tb') === MAX_REVISION,
    truncateBefore: Number(positive('$tb') ?? 0),
    maxCount: Number(positive('$maxCount') ?? Infinity),
    maxAgeMs: Number(positive('$maxAge') ?? Infinity) * 1000,
  };
}

/** Metadata with `$tb` set, and the rest as in `earlier`. */
export function truncatedBefore(revision: bigint | number, earlier: Uint8Array = Buffer.from('{}')): Buffer {
  return Buffer.from(printJson(membersOf(earlier).set('$tb', new JsonNumber(revision))));
}
