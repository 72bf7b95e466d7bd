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
    readonly requestQueue: { scheduleCheckPendingRequests(): void };
    connect(): Promise<unknown>;
    processData(bytes: Buffer): void;
    send<Decoded extends object, Parsed>(exchange: {
      request: EncodedRequest;
      response: { decode(payload: Buffer): Promise<Decoded>; parse(decoded: Decoded): Promise<Parsed> };
    }): Promise<Parsed>;
  }
}

declare module 'kafkajs/src/protocol/requests/index.js' {
  import type { EncodedRequest } from 'kafkajs/src/network/connection.js';

  interface Api<Fields, Reply> {
    protocol(choice: { version: number }): (fields: Fields) => {
      request: EncodedRequest;
      response: { decode(payload: Buffer): Promise<Reply> };
    };
  }

  interface TopicFields<Partition> {
    isolationLevel: number;
    topics: { topic: string; partitions: readonly Partition[] }[];
  }

  const protocol: {
    requests: {
      ApiVersions: Api<void, { apiVersions: { apiKey: number; maxVersion: number }[] }>;
      Metadata: Api<
        { topics: string[] },
        {
          clusterId: string | null;
          controllerId: number;
          brokers: { nodeId: number; host: string; port: number }[];
          topicMetadata: {
            topic: string;
            topicErrorCode: number;
            isInternal: boolean;
            partitionMetadata: { partitionId: number; leader: number; replicas: number[]; isr: number[] }[];
          }[];
        }
      >;
      ListOffsets: Api<
        TopicFields<{ partition: number; timestamp: number }>,
        {
          responses: {
            topic: string;
            partitions: { partition: number; errorCode: number; offset: string; timestamp: string }[];
          }[];
        }
      >;
      InitProducerId: Api<{ transactionalId: null }, { errorCode: number; producerId: string; producerEpoch: number }>;
      Produce: Api<
        { acks: number },
        { topics: { partitions: { partition: number; errorCode: number; baseOffset: string }[] }[] }
      >;
      Fetch: Api<
        TopicFields<{ partition: number; fetchOffset: bigint; maxBytes: number }> & {
          maxWaitTime: number;
          minBytes: number;
          maxBytes: number;
        },
        unknown
      >;
    };
  };
  export default protocol;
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
    writeBytes(value: Buffer): this;
  }
}

declare module 'kafkajs/src/protocol/decoder.js' {
  export default class Decoder {
    constructor(bytes: Buffer);
    readInt16(): number;
    readInt32(): number;
    readInt64(): bigint;
    readString(): string | null;
    readBytes(length?: number): Buffer | null;
    readInt8(): number;
    readUVarInt(): number;
    canReadBytes(length: number): boolean;
    readUVarIntString(): string | null;
    readArray<Item>(readItem: () => Item): Item[];
  }
}

declare module 'kafkajs/src/protocol/error.js' {
  const errors: { errorCodes: { code: number; type: string; retriable: boolean }[] };
  export default errors;
}
