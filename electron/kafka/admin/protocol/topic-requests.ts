import type { ConfigEntry, NewTopic } from '../../../../shared/admin.ts';
import type { Reader } from '../../client/reader.ts';
import { BROKER_TIMEOUT_MILLIS } from '../../client/requests.ts';
import type { Request } from '../../client/wire.ts';
import { type Api, defineRequest } from '../../client/wire.ts';

const CREATE_TOPICS: Api = { name: 'CreateTopics', key: 19, min: 2, max: 4, flexibleFrom: 5 };
const DELETE_TOPICS: Api = { name: 'DeleteTopics', key: 20, min: 1, max: 5, flexibleFrom: 4 };
const DESCRIBE_CONFIGS: Api = { name: 'DescribeConfigs', key: 32, min: 1, max: 2, flexibleFrom: 4 };

const BROKER_DEFAULT = -1;
const TOPIC_RESOURCE = 2;
const SET_ON_TOPIC = 1;
const KAFKA_DEFAULT = 5;

export interface Outcome {
  readonly errorCode: number;
  readonly errorMessage: string | null;
}

function readOutcome(reader: Reader, hasMessage: boolean): Outcome {
  reader.readInt32(); // throttle
  return reader.only(() => {
    reader.string(); // topic
    return { errorCode: reader.readInt16(), errorMessage: hasMessage ? reader.nullableString() : null };
  });
}

export function createTopicRequest({ topic, partitions, replicas, configs }: NewTopic): Request<Outcome> {
  return defineRequest(
    CREATE_TOPICS,
    (writer) => {
      writer.structs([topic], () => {
        writer.string(topic).writeInt32(partitions ?? BROKER_DEFAULT);
        writer.writeInt16(replicas ?? BROKER_DEFAULT).count(0); // no replica is placed by hand
        writer.structs(configs, ([name, value]) => writer.string(name).string(value));
      });
      writer.writeInt32(BROKER_TIMEOUT_MILLIS).writeBoolean(false); // not only a validation
    },
    (reader) => readOutcome(reader, true),
  );
}

export function deleteTopicRequest(topic: string): Request<Outcome> {
  return defineRequest(
    DELETE_TOPICS,
    (writer) => writer.strings([topic]).writeInt32(BROKER_TIMEOUT_MILLIS),
    (reader, version) => readOutcome(reader, version >= 5),
  );
}

export function describeConfigsRequest(topic: string): Request<Outcome & { entries: ConfigEntry[] }> {
  return defineRequest(
    DESCRIBE_CONFIGS,
    (writer) => {
      writer.structs([topic], () => writer.writeInt8(TOPIC_RESOURCE).string(topic).count(-1));
      writer.writeBoolean(true); // with synonyms, which tell what a setting overrides
    },
    (reader) => {
      reader.readInt32(); // throttle
      return reader.only(() => {
        const outcome = { errorCode: reader.readInt16(), errorMessage: reader.nullableString() };
        reader.readInt8(); // resource type
        reader.string(); // topic
        return { ...outcome, entries: reader.structs(() => readConfigEntry(reader)) };
      });
    },
  );
}

function readConfigEntry(reader: Reader): ConfigEntry {
  const name = reader.string();
  const value = reader.nullableString();
  reader.readInt8(); // read-only
  const origin = reader.readInt8();
  const sensitive = reader.readInt8() !== 0;
  const synonyms = reader.structs(() => ({
    name: reader.string(),
    value: reader.nullableString(),
    origin: reader.readInt8(),
  }));
  const source = origin === SET_ON_TOPIC ? 'topic' : origin === KAFKA_DEFAULT ? 'default' : 'broker';
  // Apache Kafka withholds a sensitive value itself, but other services speak this protocol too.
  if (sensitive) return { name, value: null, source, sensitive };
  const inherited = source === 'topic' ? synonyms.find((synonym) => synonym.origin !== SET_ON_TOPIC) : undefined;
  return { name, value, source, sensitive, inherited: inherited && inTopicUnits(inherited) };
}

/** `retention.ms` may inherit from `log.retention.hours`. */
function inTopicUnits({ name, value }: { name: string; value: string | null }): string | undefined {
  const millis = name.endsWith('.hours') ? 3_600_000 : name.endsWith('.minutes') ? 60_000 : undefined;
  return millis && Number(value) > 0 ? String(Number(value) * millis) : (value ?? undefined);
}
