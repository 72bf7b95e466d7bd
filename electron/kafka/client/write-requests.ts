/// <reference path="./kafkajs.d.ts" />
import Encoder from 'kafkajs/src/protocol/encoder.js';
import protocol from 'kafkajs/src/protocol/requests/index.js';
import { BROKER_TIMEOUT_MILLIS, type Request } from './requests.ts';

// Each request has one version, the lowest that Kafka 4 takes, as the later ones add nothing that Riffle uses.

const ALL_REPLICAS = -1;

export interface ProducerId {
  readonly id: bigint;
  readonly epoch: number;
}

export function producerIdRequest(): Request<ProducerId & { errorCode: number }> {
  const { request, response } = protocol.requests.InitProducerId.protocol({ version: 0 })({ transactionalId: null });
  return () => ({
    request,
    decode: async (payload) => {
      const { errorCode, producerId, producerEpoch } = await response.decode(payload);
      return { errorCode, id: BigInt(producerId), epoch: producerEpoch };
    },
  });
}

export interface ProduceReply {
  readonly errorCode: number;
  /** Of the batch's first record, or -1. */
  readonly offset: bigint;
}

/** The reply is by partition. */
export function produceRequest(
  topic: string,
  batches: readonly { partition: number; bytes: Buffer }[],
): Request<Map<number, ProduceReply>> {
  const { request, response } = protocol.requests.Produce.protocol({ version: 3 })({ acks: ALL_REPLICAS });
  async function encode(): Promise<Encoder> {
    const encoder = new Encoder().writeString(null).writeInt16(ALL_REPLICAS).writeInt32(BROKER_TIMEOUT_MILLIS);
    encoder.writeInt32(1).writeString(topic).writeInt32(batches.length);
    for (const { partition, bytes } of batches) encoder.writeInt32(partition).writeBytes(bytes);
    return encoder;
  }
  return () => ({
    request: { ...request, encode },
    decode: async (payload) => {
      const replies = (await response.decode(payload)).topics.flatMap(({ partitions }) => partitions);
      return new Map(
        replies.map(({ partition, errorCode, baseOffset }) => [partition, { errorCode, offset: BigInt(baseOffset) }]),
      );
    },
  });
}
