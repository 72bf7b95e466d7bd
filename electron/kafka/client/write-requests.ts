import { BROKER_TIMEOUT_MILLIS } from './requests.ts';
import { type Api, defineRequest, type Request } from './wire.ts';

// Each request has one version, the lowest that Kafka 4 takes, as the later ones add nothing that Riffle uses.
const INIT_PRODUCER_ID: Api = { name: 'InitProducerId', key: 22, min: 0, max: 0, flexibleFrom: 2 };
const PRODUCE: Api = { name: 'Produce', key: 0, min: 3, max: 3, flexibleFrom: 9 };

const TRANSACTION_TIMEOUT_MILLIS = 5000;
const ALL_REPLICAS = -1;

export interface ProducerId {
  readonly id: bigint;
  readonly epoch: number;
}

export function producerIdRequest(): Request<ProducerId & { errorCode: number }> {
  return defineRequest(
    INIT_PRODUCER_ID,
    (writer) => writer.string(null).writeInt32(TRANSACTION_TIMEOUT_MILLIS), // no transactional id
    (reader) => {
      reader.readInt32(); // throttle
      return { errorCode: reader.readInt16(), id: reader.readInt64(), epoch: reader.readInt16() };
    },
  );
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
  return defineRequest(
    PRODUCE,
    (writer) => {
      writer.string(null).writeInt16(ALL_REPLICAS).writeInt32(BROKER_TIMEOUT_MILLIS);
      writer.structs([topic], () =>
        writer.string(topic).structs(batches, ({ partition, bytes }) => writer.writeInt32(partition).writeBytes(bytes)),
      );
    },
    (reader) => {
      const topics = reader.structs(() => {
        reader.string(); // topic
        return reader.structs(() => {
          const partition = reader.readInt32();
          const reply = { errorCode: reader.readInt16(), offset: reader.readInt64() };
          reader.readInt64(); // log append time
          return [partition, reply] as const;
        });
      });
      reader.readInt32(); // throttle
      return new Map(topics.flat());
    },
  );
}
