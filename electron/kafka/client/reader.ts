const NULL_LENGTH = -1;
const UUID_BYTES = 16;
const MAX_VARINT_BYTES = 5;

/**
 * Reads a reply, and throws a RangeError for any length or count that its bytes cannot hold. kafkajs's decoder trusts
 * them: it makes room for any count, shortens a string that is cut off, and steps backwards on a negative length.
 */
export class Reader {
  private readonly buffer: Buffer;
  private readonly flexible: boolean;
  private at = 0;

  constructor(buffer: Buffer, flexible: boolean) {
    this.buffer = buffer;
    this.flexible = flexible;
  }

  get size(): number {
    return this.buffer.length;
  }

  readInt8(): number {
    return this.buffer.readInt8(this.step(1));
  }

  readInt16(): number {
    return this.buffer.readInt16BE(this.step(2));
  }

  readInt32(): number {
    return this.buffer.readInt32BE(this.step(4));
  }

  readInt64(): bigint {
    return this.buffer.readBigInt64BE(this.step(8));
  }

  /** In hexadecimal. All zeros stand for none. */
  uuid(): string | undefined {
    const bytes = this.take(UUID_BYTES);
    return bytes.some((byte) => byte !== 0) ? bytes.toString('hex') : undefined;
  }

  nullableString(): string | null {
    const length = this.flexible ? this.varint() - 1 : this.readInt16();
    return length === NULL_LENGTH ? null : this.take(length).toString();
  }

  string(): string {
    return this.nullableString() ?? '';
  }

  bytes(): Buffer {
    return this.take(this.count());
  }

  array<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.count(); left > 0; left--) items.push(read());
    return items;
  }

  struct<Value>(read: () => Value): Value {
    const value = read();
    this.skipTags();
    return value;
  }

  structs<Item>(read: () => Item): Item[] {
    return this.array(() => this.struct(read));
  }

  /** The answer for the one item that was asked about. */
  only<Item>(read: () => Item): Item {
    const [item] = this.structs(read);
    if (item === undefined) throw new RangeError('A reply has no answer.');
    return item;
  }

  /** A whole reply. Bytes left over mean that a count was too low, and that part of the answer would be lost. */
  whole<Value>(read: () => Value): Value {
    // kafkajs knows only the old headers, so the tags that end a flexible one come with the body.
    this.skipTags();
    const value = this.struct(read);
    if (this.at < this.size) throw new RangeError('Bytes follow the reply.');
    return value;
  }

  private skipTags(): void {
    for (let left = this.flexible ? this.varint() : 0; left > 0; left--) {
      this.varint(); // tag
      this.step(this.varint());
    }
  }

  /** Of items or bytes. Null counts as none. */
  private count(): number {
    const count = this.flexible ? this.varint() - 1 : this.readInt32();
    if (count === NULL_LENGTH) return 0;
    this.expect(count);
    return count;
  }

  private varint(): number {
    let value = 0;
    for (let index = 0; index < MAX_VARINT_BYTES; index++) {
      const byte = this.readInt8();
      value += (byte & 0x7f) * 128 ** index;
      if (byte >= 0) return value;
    }
    throw new RangeError('A varint has no end.');
  }

  private take(length: number): Buffer {
    const start = this.step(length);
    return this.buffer.subarray(start, this.at);
  }

  /** Gives where the bytes that were stepped over start. */
  private step(length: number): number {
    this.expect(length);
    this.at += length;
    return this.at - length;
  }

  private expect(length: number): void {
    if (length < 0 || length > this.size - this.at) throw new RangeError('A field does not fit in its reply.');
  }
}
