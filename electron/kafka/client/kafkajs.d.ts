// The internals of kafkajs 2.2.4 that Riffle uses. Its entry point would also load the consumer, producer and admin.

declare module 'kafkajs/src/network/connection.js' {
  import type { Writable } from 'node:stream';

  export interface EncodedRequest {
    readonly apiKey: number;
    readonly apiVersion: number;
    readonly apiName: string;
    encode(): Promise<unknown>;
  }

  export default class Connection {
    constructor(options: {
      host: string;
      port: number;
      clientId: string;
      logger: object;
      connectionTimeout: number;
      enforceRequestTimeout: boolean;
      socketFactory(target: { onConnect: () => void }): Writable | undefined;
    });
    chunks: Buffer[];
    /** That of the next request. */
    readonly correlationId: number;
    readonly requestQueue: { scheduleCheckPendingRequests(): void };
    connect(): Promise<unknown>;
    processData(bytes: Buffer): void;
    send<Decoded extends object, Parsed>(exchange: {
      request: EncodedRequest;
      response: { decode(payload: Buffer): Promise<Decoded>; parse(decoded: Decoded): Promise<Parsed> };
    }): Promise<Parsed>;
  }
}

declare module 'kafkajs/src/protocol/encoder.js' {
  export default class Encoder {
    writeArray(items: readonly string[], type: 'string', length: number): this;
    writeBoolean(value: boolean): this;
    writeInt16(value: number): this;
    writeInt32(value: number): this;
    writeInt8(value: number): this;
    writeInt64(value: bigint): this;
    writeUVarInt(value: number): this;
    writeUVarIntString(value: string | null): this;
    writeString(value: string | null): this;
    writeBuffer(value: Buffer): this;
    writeBytes(value: Buffer): this;
  }
}

declare module 'kafkajs/src/protocol/error.js' {
  const errors: { errorCodes: { code: number; type: string; retriable: boolean }[] };
  export default errors;
}
