/// <reference path="./kafkajs.d.ts" />
import Decoder from 'kafkajs/src/protocol/decoder.js';
import Encoder from 'kafkajs/src/protocol/encoder.js';
import { RiffleError } from '../../../shared/errors.ts';
import type { Request } from './requests.ts';

// kafkajs lacks the newer versions of these requests. From some version on each is "flexible": its lengths are
// varints, and every struct ends in tagged fields. A writer and a reader hide that, so one layout serves both forms.

export interface Api {
  readonly name: string;
  readonly key: number;
  readonly min: number;
  readonly max: number;
  readonly flexibleFrom: number;
}

export class Writer extends Encoder {
  private readonly flexible: boolean;

  constructor(flexible: boolean) {
    super();
    this.flexible = flexible;
  }

  string(value: string | null): this {
    return this.flexible ? this.writeUVarIntString(value) : this.writeString(value);
  }

  /** -1 is a null array. */
  count(count: number): this {
    return this.flexible ? this.writeUVarInt(count + 1) : this.writeInt32(count);
  }

  strings(values: readonly string[]): this {
    this.count(values.length);
    for (const value of values) this.string(value);
    return this;
  }

  structs<Item>(items: readonly Item[], write: (item: Item) => unknown): this {
    this.count(items.length);
    for (const item of items) {
      write(item);
      this.tags();
    }
    return this;
  }

  tags(): this {
    return this.flexible ? this.writeUVarInt(0) : this;
  }
}

export class Reader extends Decoder {
  private readonly flexible: boolean;

  constructor(bytes: Buffer, flexible: boolean) {
    super(bytes);
    this.flexible = flexible;
  }

  nullableString(): string | null {
    return this.flexible ? this.readUVarIntString() : this.readString();
  }

  string(): string {
    return this.nullableString() ?? '';
  }

  bytes(): Buffer {
    return this.readBytes(this.count()) ?? Buffer.alloc(0);
  }

  array<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    const count = this.count();
    // A member's assignment is whatever its client wrote, and may claim any count.
    if (!this.canReadBytes(count)) throw new RangeError('An array is longer than its message.');
    while (items.length < count) items.push(read());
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

  skipTags(): void {
    for (let left = this.flexible ? this.readUVarInt() : 0; left > 0; left--) {
      this.readUVarInt(); // tag
      this.readBytes(this.readUVarInt());
    }
  }

  private count(): number {
    return this.flexible ? this.readUVarInt() - 1 : this.readInt32();
  }
}

/** Speaks the highest version that both sides have. */
export function defineRequest<Reply>(
  { name, key, min, max, flexibleFrom }: Api,
  write: (writer: Writer, version: number) => unknown,
  read: (reader: Reader, version: number) => Reply,
): Request<Reply> {
  return ({ offered }) => {
    const version = Math.min(max, offered.get(key) ?? -1);
    if (version < min) {
      throw new RiffleError('UNSUPPORTED', `This cluster does not offer ${name} requests.`, {
        hint: "Use the service's own console for this.",
      });
    }
    const flexible = version >= flexibleFrom;
    // kafkajs knows only the old headers, so the tags that end a flexible one are handled with the body.
    const encode = async (): Promise<Encoder> => {
      const writer = new Writer(flexible).tags();
      write(writer, version);
      return writer.tags();
    };
    return {
      request: { apiKey: key, apiVersion: version, apiName: name, encode },
      decode: async (payload) => {
        const reader = new Reader(payload, flexible);
        reader.skipTags();
        return read(reader, version);
      },
    };
  };
}
