import type { Side } from '../../shared/decoding.ts';
import { LIMITS } from '../../shared/limits.ts';
import { isBelievable } from '../decoding/guess.ts';
import { readSchemaId, type SchemaId, schemaIdHeader } from '../registry/framing.ts';
import type { RecordHeader } from '../sources/record-batch.ts';

const MAX_IDS = LIMITS.resentSchemaIds.max;
const NUMBER_SIZE = 8;
const UUID_SIZE = 16;
const SAMPLES = 20;

/** What looks like schema ids in the keys, or the values, of some records. */
export class SchemaIds {
  readonly side: Side;
  readonly inHeaders = new Set<SchemaId>();
  /** With an id's first few payloads, for as long as every one has the size of a 64-bit number. */
  readonly inPrefixes = new Map<SchemaId, Buffer[] | undefined>();
  /** Counted apart, so that chance bytes never crowd out an id. Only `MAX_IDS` of each are noted. */
  private readonly distinct = { believable: 0, unlikely: 0 };
  /** Of the payloads without a header that frames them. */
  private payloads = 0;
  private prefixed = 0;
  private size: number | 'mixed' | undefined;

  constructor(side: Side) {
    this.side = side;
  }

  add(payload: Buffer | null, headers: readonly RecordHeader[]): void {
    if (!payload) return;
    const header = schemaIdHeader(headers, this.side);
    const id = readSchemaId(header ?? payload);
    if (header) {
      if (id !== undefined) this.inHeaders.add(id);
      return;
    }
    this.payloads++;
    this.size = (this.size ?? payload.length) === payload.length ? payload.length : 'mixed';
    if (id === undefined) return;
    this.prefixed++;
    if (!this.inPrefixes.has(id) && ++this.distinct[isBelievable(id) ? 'believable' : 'unlikely'] <= MAX_IDS) {
      this.inPrefixes.set(id, []);
    }
    const samples = this.inPrefixes.get(id);
    if (!samples) return;
    if (payload.length !== NUMBER_SIZE) this.inPrefixes.set(id, undefined);
    else if (samples.length < SAMPLES) samples.push(Buffer.from(payload));
  }

  /** Some ids that may matter are not noted. */
  get overflowed(): boolean {
    return this.distinct.believable > MAX_IDS || (this.mostlyPrefixed && this.distinct.unlikely > MAX_IDS);
  }

  /** Among plain bytes, a few begin as a prefix does by chance. */
  get mostlyPrefixed(): boolean {
    return this.prefixed * 2 >= this.payloads;
  }

  /** All have the size of a number or a UUID, and they cannot all be framed. */
  get areNumbers(): boolean {
    const fixed = this.size === NUMBER_SIZE || this.size === UUID_SIZE;
    return fixed && (!this.mostlyPrefixed || this.overflowed);
  }
}
