/// <reference path="./kafkajs.d.ts" />
import type { EncodedRequest } from 'kafkajs/src/network/connection.js';
import Encoder from 'kafkajs/src/protocol/encoder.js';
import { RiffleError } from '../../../shared/errors.ts';
import { Reader } from './reader.ts';

// kafkajs lacks the newer versions of these requests. From some version on each is "flexible": its lengths are
// varints, and every struct ends in tagged fields. A writer and a reader hide that, so one layout serves both forms.

/**
 * A request and the decoder of its reply. Error codes are left in the reply: kafkajs's own parsers throw on the first,
 * so that one leaderless partition would spoil the answer for all.
 */
export interface Exchange<Reply> {
  readonly request: EncodedRequest;
  decode(payload: Buffer): Promise<Reply>;
}

export interface Versions {
  /** The broker's highest version of every API that it has, by key. */
  readonly offered: ReadonlyMap<number, number>;
}

export type Request<Reply> = (versions: Versions) => Exchange<Reply>;

export interface Api {
  readonly name: string;
  readonly key: number;
  readonly min: number;
  readonly max: number;
  readonly flexibleFrom: number;
}

const NO_UUID = Buffer.alloc(16);

export class Writer extends Encoder {
  private readonly flexible: boolean;

  constructor(flexible: boolean) {
    super();
    this.flexible = flexible;
  }

  string(value: string | null): this {
    return this.flexible ? this.writeUVarIntString(value) : this.writeString(value);
  }

  /** As `Reader` gives it. */
  uuid(value: string | undefined): this {
    return this.writeBuffer(value ? Buffer.from(value, 'hex') : NO_UUID);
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
        return reader.whole(() => read(reader, version));
      },
    };
  };
}
