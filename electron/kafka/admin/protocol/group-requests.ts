import type { GroupMember, ListedGroup, TopicPartition } from '../../../../shared/admin.ts';
import { Reader } from '../../client/reader.ts';
import type { Request } from '../../client/wire.ts';
import { type Api, defineRequest } from '../../client/wire.ts';

const LIST_GROUPS: Api = { name: 'ListGroups', key: 16, min: 1, max: 5, flexibleFrom: 3 };
/** Up to v5, a group of another type is described as Dead. v6 would make that an error. */
const DESCRIBE_GROUPS: Api = { name: 'DescribeGroups', key: 15, min: 1, max: 5, flexibleFrom: 5 };
const CONSUMER_GROUP_DESCRIBE: Api = { name: 'ConsumerGroupDescribe', key: 69, min: 0, max: 0, flexibleFrom: 0 };

export interface DescribedGroup {
  readonly group: string;
  readonly errorCode: number;
  readonly type: 'classic' | 'consumer';
  readonly state: string;
  readonly assignor?: string;
  readonly members: readonly GroupMember[];
}

/** The groups that the broker coordinates. */
export function listGroupsRequest(): Request<{ errorCode: number; groups: ListedGroup[] }> {
  return defineRequest(
    LIST_GROUPS,
    (writer, version) => {
      if (version >= 4) writer.strings([]); // in any state
      if (version >= 5) writer.strings([]); // of any type
    },
    (reader, version) => {
      reader.readInt32(); // throttle
      const errorCode = reader.readInt16();
      const groups = reader.structs(() => {
        const group = reader.string();
        reader.string(); // protocol type
        const state = version >= 4 ? reader.string() : undefined;
        return { group, state, type: version >= 5 ? reader.string().toLowerCase() : 'classic' };
      });
      return { errorCode, groups };
    },
  );
}

export function describeClassicGroupsRequest(groups: readonly string[]): Request<DescribedGroup[]> {
  return defineRequest(
    DESCRIBE_GROUPS,
    (writer, version) => {
      writer.strings(groups);
      if (version >= 3) writer.writeBoolean(false); // without authorized operations
    },
    (reader, version) => {
      reader.readInt32(); // throttle
      return reader.structs(() => {
        const errorCode = reader.readInt16();
        const group = reader.string();
        const state = reader.string();
        const isConsumers = reader.string() === 'consumer';
        const assignor = reader.string() || undefined;
        const members = reader.structs(() => {
          const memberId = reader.string();
          const instanceId = (version >= 4 && reader.nullableString()) || undefined;
          const clientId = reader.string();
          const host = readHost(reader);
          reader.bytes(); // subscription
          const assignment = reader.bytes();
          return { memberId, instanceId, clientId, host, assignment: isConsumers ? parseAssignment(assignment) : [] };
        });
        if (version >= 3) reader.readInt32(); // authorized operations
        return { group, errorCode, type: 'classic', state, assignor, members };
      });
    },
  );
}

/** Empty during a rebalance, and where a client has written bytes of its own. */
function parseAssignment(bytes: Buffer): TopicPartition[] {
  const reader = new Reader(bytes, false);
  try {
    reader.readInt16(); // version
    return reader.structs(() => readPartitions(reader)).flat();
  } catch {
    return [];
  }
}

function readPartitions(reader: Reader): TopicPartition[] {
  const topic = reader.string();
  return reader.array(() => ({ topic, partition: reader.readInt32() }));
}

/** Java prints an address with a slash before it. */
function readHost(reader: Reader): string {
  return reader.string().replace(/^\//, '');
}

/** For KIP-848 groups. */
export function describeConsumerGroupsRequest(groups: readonly string[]): Request<DescribedGroup[]> {
  return defineRequest(
    CONSUMER_GROUP_DESCRIBE,
    (writer) => writer.strings(groups).writeBoolean(false), // without authorized operations
    (reader) => {
      reader.readInt32(); // throttle
      return reader.structs(() => {
        const errorCode = reader.readInt16();
        reader.string(); // error message
        const group = reader.string();
        const state = reader.string();
        reader.readInt32(); // group epoch
        reader.readInt32(); // assignment epoch
        const assignor = reader.string() || undefined;
        const members = reader.structs(() => readConsumerMember(reader));
        reader.readInt32(); // authorized operations
        return { group, errorCode, type: 'consumer', state, assignor, members };
      });
    },
  );
}

function readConsumerMember(reader: Reader): GroupMember {
  const readAssignment = (): TopicPartition[] =>
    reader
      .structs(() => {
        reader.uuid(); // topic id
        return readPartitions(reader);
      })
      .flat();
  const memberId = reader.string();
  const instanceId = reader.nullableString() ?? undefined;
  reader.string(); // rack
  reader.readInt32(); // member epoch
  const clientId = reader.string();
  const host = readHost(reader);
  reader.array(() => reader.string()); // subscribed topics
  reader.string(); // subscribed pattern
  const assignment = reader.struct(readAssignment);
  reader.struct(readAssignment); // the one that it is moving to
  return { memberId, instanceId, clientId, host, assignment };
}
