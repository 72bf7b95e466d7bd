import { type LogPosition, MAX_REVISION, type NewEvent, type StoredEvent } from '../../../shared/events.ts';

const SLAB_SIZE = 64 * 1024;

// Where each field of a record begins. Data and metadata follow them.
const CREATED = 0;
const STREAM = 8;
const REVISION = 12;
const TYPE = 16;
const DATA_LENGTH = 20;
const METADATA_LENGTH = 24;
const IS_JSON = 28;
const ID = 29;
const HEADER_SIZE = ID + 36;

/** Stands for MAX_REVISION in a record. */
export const TOMBSTONE_REVISION = -1;

/** The first index in 0..length at which `reached` holds, given that it holds from there on. */
export function firstIndex(length: number, reached: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Numbers each name once, so that a record holds a number, and a filter tests a name only once. */
class Names {
  readonly list: string[] = [];
  private readonly numbers = new Map<string, number>();

  numberOf(name: string): number {
    let number = this.numbers.get(name);
    if (number === undefined) {
      number = this.list.push(name) - 1;
      this.numbers.set(name, number);
    }
    return number;
  }
}

/**
 * Every event, as bytes in slabs, so that the garbage collector has no object to trace for any of them.
 * An event's address is its offset in the log, and its position is that plus `firstPosition`.
 */
export class Log {
  /** Of all events, in order. */
  readonly addresses: number[] = [];
  readonly names = { stream: new Names(), type: new Names() };
  /** In bytes. */
  size = 0;
  private readonly slabs: Buffer[] = [];
  private readonly firstPosition: bigint;
  private newest = 0;

  constructor(firstPosition: bigint) {
    this.firstPosition = firstPosition;
  }

  add(stream: string, revision: number, { id, type, isJson, data, metadata }: NewEvent, now: number): number {
    const address = this.reserve(HEADER_SIZE + data.length + metadata.length);
    const slab = this.slabOf(address);
    const at = address % SLAB_SIZE;
    // Events are looked up by age, so time never runs backwards here.
    this.newest = Math.max(this.newest, now);
    slab.writeDoubleLE(this.newest, at + CREATED);
    slab.writeInt32LE(this.names.stream.numberOf(stream), at + STREAM);
    slab.writeInt32LE(revision, at + REVISION);
    slab.writeInt32LE(this.names.type.numberOf(type), at + TYPE);
    slab.writeInt32LE(data.length, at + DATA_LENGTH);
    slab.writeInt32LE(metadata.length, at + METADATA_LENGTH);
    slab[at + IS_JSON] = Number(isJson);
    slab.write(id, at + ID, HEADER_SIZE - ID, 'latin1');
    slab.set(data, at + HEADER_SIZE);
    slab.set(metadata, at + HEADER_SIZE + data.length);
    this.addresses.push(address);
    return address;
  }

  /** Its data and metadata are views of the log. */
  event(address: number): StoredEvent {
    const slab = this.slabOf(address);
    const at = address % SLAB_SIZE;
    const dataEnd = at + HEADER_SIZE + slab.readInt32LE(at + DATA_LENGTH);
    const revision = slab.readInt32LE(at + REVISION);
    return {
      id: this.id(address),
      type: this.names.type.list[slab.readInt32LE(at + TYPE)] as string,
      isJson: slab[at + IS_JSON] === 1,
      data: slab.subarray(at + HEADER_SIZE, dataEnd),
      metadata: slab.subarray(dataEnd, dataEnd + slab.readInt32LE(at + METADATA_LENGTH)),
      stream: this.names.stream.list[slab.readInt32LE(at + STREAM)] as string,
      revision: revision === TOMBSTONE_REVISION ? MAX_REVISION : BigInt(revision),
      position: this.position(address),
      created: slab.readDoubleLE(at + CREATED),
    };
  }

  id(address: number): string {
    const at = address % SLAB_SIZE;
    return this.slabOf(address).toString('latin1', at + ID, at + HEADER_SIZE);
  }

  created(address: number): number {
    return this.slabOf(address).readDoubleLE((address % SLAB_SIZE) + CREATED);
  }

  nameNumber(address: number, of: 'stream' | 'type'): number {
    return this.slabOf(address).readInt32LE((address % SLAB_SIZE) + (of === 'stream' ? STREAM : TYPE));
  }

  position(address: number): LogPosition {
    const offset = this.firstPosition + BigInt(address);
    return { commit: offset, prepare: offset };
  }

  /** The index of the first event at or after `position`, and whether it is at it. */
  locate({ commit }: LogPosition): { readonly index: number; readonly exact: boolean } {
    const address = Number(commit - this.firstPosition);
    const index = firstIndex(this.addresses.length, (at) => (this.addresses[at] as number) >= address);
    return { index, exact: this.addresses[index] === address };
  }

  private slabOf(address: number): Buffer {
    return this.slabs[Math.floor(address / SLAB_SIZE)] as Buffer;
  }

  /** No record straddles two slabs. One that is larger than a slab gets its own, which takes several places. */
  private reserve(length: number): number {
    if (this.size + length > this.slabs.length * SLAB_SIZE) {
      this.size = this.slabs.length * SLAB_SIZE;
      const places = Math.ceil(length / SLAB_SIZE);
      const slab = Buffer.alloc(places * SLAB_SIZE);
      for (let place = 0; place < places; place++) this.slabs.push(slab.subarray(place * SLAB_SIZE));
    }
    this.size += length;
    return this.size - length;
  }
}
