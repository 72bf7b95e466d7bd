import type { StateMeter } from '../../../../shared/ksql/check/functions.ts';
import type { Value } from '../../../../shared/values/value.ts';

const REFERENCE_BYTES = 8;
const OBJECT_BYTES = 48;

/** Roughly what a value takes in memory. */
export function bytesOf(value: Value): number {
  if (typeof value === 'string') return OBJECT_BYTES + value.length;
  if (typeof value !== 'object' || value === null) return REFERENCE_BYTES;
  if (value instanceof Uint8Array) return 2 * OBJECT_BYTES + value.length;
  const parts: Value[] =
    value instanceof Map ? [...value] : Object.values(value).filter((part) => typeof part !== 'function');
  return parts.reduce<number>((total, part) => total + bytesOf(part), OBJECT_BYTES);
}

/** An accumulator that keeps values, and accounts for them. */
export abstract class Holder {
  private readonly meter: StateMeter;
  private bytes = 0;

  constructor(meter: StateMeter) {
    this.meter = meter;
  }

  protected account(bytes: number): void {
    this.bytes += bytes;
    this.meter.bytes += bytes;
  }

  /** Once it has been merged into another. */
  protected release(): void {
    this.account(-this.bytes);
  }
}
