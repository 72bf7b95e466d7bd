import type { AbortedTransaction } from '../records/aborted-transactions.ts';
import type { Address } from './address.ts';
import type { Reader } from './reader.ts';
import { type Api, defineRequest, type Exchange, type Request } from './wire.ts';

const API_VERSIONS: Api = { name: 'ApiVersions', key: 18, min: 0, max: 0, flexibleFrom: 3 };
const FETCH_BY_ID_FROM = 13;
const FETCH: Api = { name: 'Fetch', key: 1, min: 4, max: FETCH_BY_ID_FROM, flexibleFrom: 12 };
const LIST_OFFSETS: Api = { name: 'ListOffsets', key: 2, min: 2, max: 3, flexibleFrom: 6 };
/** Before v4, Metadata cannot be told not to create a topic. */
const METADATA: Api = { name: 'Metadata', key: 3, min: 4, max: 10, flexibleFrom: 9 };
export const READING_APIS = [FETCH, LIST_OFFSETS, METADATA];

/** For a replica, an epoch or an offset that a consumer does not have. */
const NONE = -1;
const MAX_PORT = 65_535;

/** Shorter than a connection's patience, so that the broker's own account of a delay arrives. */
export const BROKER_TIMEOUT_MILLIS = 10_000;

const ISOLATION_LEVELS = { uncommitted: 0, committed: 1 };
export type Isolation = keyof typeof ISOLATION_LEVELS;

/** The highest version of each API key that the broker takes. */
export function apiVersionsExchange(): Exchange<Map<number, number>> {
  const read = (reader: Reader): Map<number, number> => {
    reader.readInt16(); // error code
    return new Map(
      reader.structs(() => {
        const key = reader.readInt16();
        reader.readInt16(); // lowest version
        return [key, reader.readInt16()] as const;
      }),
    );
  };
  return defineRequest(API_VERSIONS, () => {}, read)({ offered: new Map([[API_VERSIONS.key, 0]]) });
}

export interface PartitionMetadata {
  readonly partitionId: number;
  /** -1 if it has none. */
  readonly leader: number;
  readonly replicas: readonly number[];
  readonly isr: readonly number[];
  /** From v5 on. */
  readonly offlineReplicas?: readonly number[];
}

export interface TopicMetadata {
  readonly name: string;
  /** Tells it from an earlier topic of the same name. From Kafka 2.8 on. */
  readonly id: string | undefined;
  readonly errorCode: number;
  readonly internal: boolean;
  readonly partitions: readonly PartitionMetadata[];
}

export interface Metadata {
  readonly clusterId: string | null;
  /** The broker to ask for a new topic. Under KRaft it is any live one. */
  readonly controllerId: number;
  readonly brokers: ReadonlyMap<number, Address>;
  readonly topics: readonly TopicMetadata[];
}

export function metadataRequest(topics: readonly string[] | 'all'): Request<Metadata> {
  return defineRequest(
    METADATA,
    (writer, version) => {
      if (topics === 'all') writer.count(-1);
      else writer.structs(topics, (name) => (version >= 10 ? writer.uuid(undefined) : writer).string(name));
      writer.writeBoolean(false); // create no topic
      if (version >= 8) writer.writeBoolean(false).writeBoolean(false); // without authorized operations
    },
    (reader, version) => {
      reader.readInt32(); // throttle
      const metadata = {
        brokers: new Map(reader.structs(() => readBroker(reader))),
        clusterId: reader.nullableString(),
        controllerId: reader.readInt32(),
        topics: reader.structs(() => readTopic(reader, version)),
      };
      if (version >= 8) reader.readInt32(); // authorized operations
      return metadata;
    },
  );
}

function readBroker(reader: Reader): [nodeId: number, Address] {
  const nodeId = reader.readInt32();
  const address = { host: reader.string().toLowerCase(), port: reader.readInt32() };
  reader.string(); // rack
  if (address.port < 0 || address.port > MAX_PORT) throw new RangeError('A broker has an impossible port.');
  return [nodeId, address];
}

function readTopic(reader: Reader, version: number): TopicMetadata {
  const errorCode = reader.readInt16();
  const name = reader.string();
  const id = version >= 10 ? reader.uuid() : undefined;
  const internal = reader.readInt8() !== 0;
  const readNodes = (): number[] => reader.array(() => reader.readInt32());
  const partitions = reader.structs(() => {
    reader.readInt16(); // error code
    const partitionId = reader.readInt32();
    const leader = reader.readInt32();
    if (version >= 7) reader.readInt32(); // leader epoch
    const [replicas, isr] = [readNodes(), readNodes()];
    return { partitionId, leader, replicas, isr, offlineReplicas: version >= 5 ? readNodes() : undefined };
  });
  if (version >= 8) reader.readInt32(); // authorized operations
  const numbers = new Set(partitions.map(({ partitionId }) => partitionId));
  if (partitions.some((_, index) => !numbers.has(index))) throw new RangeError('A partition is left out.');
  return { name, id, errorCode, internal, partitions };
}

interface ListedOffset {
  readonly topic: string;
  readonly partition: number;
  readonly errorCode: number;
  readonly offset: bigint;
  /** Of the record found by time; otherwise -1. */
  readonly timestamp: number;
}

export function listOffsetsRequest(
  topic: string,
  partitions: readonly number[],
  timestamp: number,
  isolation: Isolation,
): Request<ListedOffset[]> {
  return listTopicsOffsetsRequest(new Map([[topic, partitions]]), timestamp, isolation);
}

export function listTopicsOffsetsRequest(
  partitionsByTopic: ReadonlyMap<string, readonly number[]>,
  timestamp: number,
  isolation: Isolation,
): Request<ListedOffset[]> {
  return defineRequest(
    LIST_OFFSETS,
    (writer) => {
      writer.writeInt32(NONE).writeInt8(ISOLATION_LEVELS[isolation]);
      writer.structs([...partitionsByTopic], ([topic, partitions]) =>
        writer.string(topic).structs(partitions, (each) => writer.writeInt32(each).writeInt64(BigInt(timestamp))),
      );
    },
    (reader) => {
      reader.readInt32(); // throttle
      const topics = reader.structs(() => {
        const topic = reader.string();
        return reader.structs(() => ({
          topic,
          partition: reader.readInt32(),
          errorCode: reader.readInt16(),
          timestamp: Number(reader.readInt64()),
          offset: reader.readInt64(),
        }));
      });
      return topics.flat();
    },
  );
}

interface FetchFields {
  readonly topic: string;
  /** With it, a broker from Kafka 3.1 on serves no other topic that has taken the name. */
  readonly topicId?: string;
  readonly partitions: readonly { partition: number; fetchOffset: bigint; maxBytes: number }[];
  readonly maxBytes: number;
  readonly maxWaitTime: number;
  readonly isolation?: Isolation;
}

export interface FetchedPartition {
  readonly partition: number;
  readonly errorCode: number;
  readonly highWatermark: bigint;
  readonly lastStableOffset: bigint;
  readonly aborted: readonly AbortedTransaction[];
  /** Whole batches as they lie in the log, and perhaps the start of one more. */
  readonly records: Buffer;
}

export interface FetchReply {
  readonly size: number;
  readonly throttleMillis: number;
  readonly errorCode: number;
  readonly partitions: readonly FetchedPartition[];
}

export function fetchRequest(fields: FetchFields): Request<FetchReply> {
  const { topic, topicId, partitions, maxBytes, maxWaitTime, isolation = 'committed' } = fields;
  return defineRequest(
    topicId ? FETCH : { ...FETCH, max: FETCH_BY_ID_FROM - 1 },
    (writer, version) => {
      const minBytes = 1;
      writer.writeInt32(NONE).writeInt32(maxWaitTime).writeInt32(minBytes).writeInt32(maxBytes);
      writer.writeInt8(ISOLATION_LEVELS[isolation]);
      if (version >= 7) writer.writeInt32(0).writeInt32(NONE); // no session
      writer.structs([topic], () => {
        if (version >= FETCH_BY_ID_FROM) writer.uuid(topicId);
        else writer.string(topic);
        writer.structs(partitions, (wanted) => {
          writer.writeInt32(wanted.partition);
          if (version >= 9) writer.writeInt32(NONE); // leader epoch
          writer.writeInt64(wanted.fetchOffset);
          if (version >= 12) writer.writeInt32(NONE); // last fetched epoch
          if (version >= 5) writer.writeInt64(BigInt(NONE)); // log start offset
          writer.writeInt32(wanted.maxBytes);
        });
      });
      if (version >= 7) writer.count(0); // topics to forget
      if (version >= 11) writer.string(''); // rack
    },
    (reader, version) => {
      const throttleMillis = reader.readInt32();
      const errorCode = version >= 7 ? reader.readInt16() : 0;
      if (version >= 7) reader.readInt32(); // session id
      const topics = reader.structs(() => {
        const isAsked = version >= FETCH_BY_ID_FROM ? reader.uuid() === topicId : reader.string() === topic;
        if (!isAsked) throw new RangeError('A reply is about another topic.');
        return reader.structs(() => readFetchedPartition(reader, version));
      });
      const fetched = topics.flat();
      const unanswered = new Set(partitions.map(({ partition }) => partition));
      if (!fetched.every(({ partition }) => unanswered.delete(partition)))
        throw new RangeError('A reply is about another partition.');
      return { size: reader.size, throttleMillis, errorCode, partitions: fetched };
    },
  );
}

function readFetchedPartition(reader: Reader, version: number): FetchedPartition {
  const partition = reader.readInt32();
  const errorCode = reader.readInt16();
  const highWatermark = reader.readInt64();
  const stable = reader.readInt64();
  if (version >= 5) reader.readInt64(); // log start offset
  const aborted = reader.structs(() => ({ producerId: reader.readInt64(), firstOffset: reader.readInt64() }));
  if (version >= 11) reader.readInt32(); // preferred read replica
  const records = reader.bytes();
  // Services without transactions leave the last stable offset at -1.
  const lastStableOffset = stable < 0n ? highWatermark : stable;
  return { partition, errorCode, highWatermark, lastStableOffset, aborted, records };
}
