import type { OffsetChange, TopicPartition } from '../../../../shared/admin.ts';
import { groupBy } from '../../../system/collections.ts';
import type { Reader } from '../../client/reader.ts';
import type { Request } from '../../client/wire.ts';
import { type Api, defineRequest } from '../../client/wire.ts';

const OFFSET_FETCH: Api = { name: 'OffsetFetch', key: 9, min: 3, max: 8, flexibleFrom: 6 };
const OFFSET_COMMIT: Api = { name: 'OffsetCommit', key: 8, min: 3, max: 5, flexibleFrom: 8 };

const MANY_GROUPS_FROM = 8;
const ALL_TOPICS = -1;
/** Marks a commit as coming from outside the group. The broker refuses it while there are members. */
const NO_GENERATION = -1;
const BROKER_RETENTION = -1n;

export interface PartitionOutcome extends TopicPartition {
  readonly errorCode: number;
}

export interface Commit extends PartitionOutcome {
  /** -1 for none. */
  readonly offset: bigint;
}

export interface FetchedCommits {
  readonly group: string;
  readonly commits: readonly Commit[];
  readonly errorCode: number;
}

/** Brokers before Kafka 3.0 take one group at a time, and are asked only for the first. */
export function fetchCommitsRequest(groups: readonly string[]): Request<FetchedCommits[]> {
  const [first = ''] = groups;
  return defineRequest(
    OFFSET_FETCH,
    (writer, version) => {
      const writeGroup = (group: string): unknown => writer.string(group).count(ALL_TOPICS);
      if (version >= MANY_GROUPS_FROM) writer.structs(groups, writeGroup);
      else writeGroup(first);
      if (version >= 7) writer.writeBoolean(false); // do not wait for commits in open transactions
    },
    (reader, version) => {
      reader.readInt32(); // throttle
      const readGroup = (group: string): FetchedCommits => ({
        group,
        commits: reader.structs(() => readCommits(reader, version)).flat(),
        errorCode: reader.readInt16(),
      });
      return version >= MANY_GROUPS_FROM ? reader.structs(() => readGroup(reader.string())) : [readGroup(first)];
    },
  );
}

function readCommits(reader: Reader, version: number): Commit[] {
  const topic = reader.string();
  return reader.structs(() => {
    const partition = reader.readInt32();
    const offset = reader.readInt64();
    if (version >= 5) reader.readInt32(); // leader epoch
    reader.string(); // metadata
    return { topic, partition, offset, errorCode: reader.readInt16() };
  });
}

/** Creates the group if there is none. */
export function commitRequest(group: string, changes: readonly OffsetChange[]): Request<PartitionOutcome[]> {
  return defineRequest(
    OFFSET_COMMIT,
    (writer, version) => {
      writer.string(group).writeInt32(NO_GENERATION).string('');
      if (version <= 4) writer.writeInt64(BROKER_RETENTION);
      writer.structs([...groupBy(changes, ({ topic }) => topic)], ([topic, partitions]) => {
        writer.string(topic);
        writer.structs(partitions, ({ partition, to }) =>
          writer.writeInt32(partition).writeInt64(BigInt(to)).string(''),
        );
      });
    },
    (reader) => {
      reader.readInt32(); // throttle
      const topics = reader.structs(() => {
        const topic = reader.string();
        return reader.structs(() => ({ topic, partition: reader.readInt32(), errorCode: reader.readInt16() }));
      });
      return topics.flat();
    },
  );
}
