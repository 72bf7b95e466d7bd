import { canonicalName, type SourceKind } from '../../../shared/ksql/ast.ts';
import type { SourceDefinition } from '../../../shared/ksql/check/definitions.ts';
import type { SelectPlan } from '../../../shared/ksql/check/select.ts';
import { Consumer, type Reading, readingsOf } from './consumer.ts';
import type { PersistentQuery } from './persistent-query.ts';
import { RowOutput } from './rows.ts';
import { columnsOf, fieldInfo } from './schemas.ts';
import { transientId } from './selects.ts';
import { SERVICE_ID, type Server, type Transient } from './server.ts';

/** An entity without the fields that all have. */
export type Payload = { readonly '@type': string } & Readonly<Record<string, unknown>>;
export type Entity = Payload & { readonly statementText: string; readonly warnings: readonly { message: string }[] };

const INTERNAL_TOPICS = [`_confluent-ksql-${SERVICE_ID}_command_topic`];

function groupOf({ definition }: PersistentQuery): string {
  return `_confluent-ksql-${SERVICE_ID}query_${definition.id}`;
}

function querySummary({ definition: { id, text, target, sink }, state }: PersistentQuery): object {
  return {
    id,
    queryString: text,
    sinks: [target.name],
    sinkKafkaTopics: [sink.topic],
    queryType: 'PERSISTENT',
    state: state === 'ERROR' ? state : 'RUNNING',
    statusCount: { [state]: 1 },
  };
}

function pushSummary({ id, text }: Transient): object {
  const running = { state: 'RUNNING', statusCount: { RUNNING: 1 } };
  return { id, queryString: text, sinks: [], sinkKafkaTopics: [], queryType: 'PUSH', ...running };
}

function describePush(id: string, statementText: string): object {
  const lists = { fields: [], sources: [], sinks: [], queryErrors: [], tasksMetadata: [] };
  const texts = { topology: '', executionPlan: '', consumerGroupId: '' };
  const maps = { overriddenProperties: {}, ksqlHostQueryStatus: {} };
  return { id, statementText, windowType: null, state: null, queryType: 'PUSH', ...lists, ...texts, ...maps };
}

/** The plan and the topology name the embedded engine's operators. */
export function describePlan({ topics }: Server, plan: SelectPlan, text: string): object {
  const { nodes } = new Consumer(plan, readingsOf(plan, topics, 'latest'), () => new RowOutput(plan, false)).runtime;
  const steps = nodes.map(({ operator, detail }) => `[ ${operator.toUpperCase()} ] | ${detail}`);
  const processors = nodes.map(({ id, operator }) => `    Processor: ${operator}-${id}\n`);
  return {
    ...describePush(transientId(canonicalName(plan.select.from.name)), text),
    windowType: plan.select.window?.kind.toUpperCase() ?? null,
    fields: plan.columns.map(({ name, expression }) => fieldInfo({ name, type: expression.type })),
    sources: plan.sources.map(({ definition }) => definition.name),
    executionPlan: steps
      .toReversed()
      .map((step, depth) => `${'\t\t'.repeat(depth)} > ${step}\n`)
      .join(''),
    topology: `Topologies:\n   Sub-topology: 0\n${processors.join('')}`,
  };
}

export function describeQuery(server: Server, query: PersistentQuery): object {
  const { id, text, plan, target, properties } = query.definition;
  return {
    ...describePlan(server, plan, text),
    id,
    fields: columnsOf(target).map(fieldInfo),
    sinks: [target.name],
    overriddenProperties: properties,
    state: query.state === 'ERROR' ? query.state : 'RUNNING',
    queryType: 'PERSISTENT',
    ksqlHostQueryStatus: { 'localhost:8088': query.state },
    queryErrors: query.errors,
    consumerGroupId: groupOf(query),
  };
}

export function listQueries(server: Server, extended: boolean): Payload {
  const persistent = [...server.queries.values()];
  const pushes = [...server.transients.values()].filter(({ kind }) => kind === 'push');
  if (!extended) return { '@type': 'queries', queries: [...persistent.map(querySummary), ...pushes.map(pushSummary)] };
  const queryDescriptions = [
    ...persistent.map((query) => describeQuery(server, query)),
    ...pushes.map(({ id, text }) => ({ ...describePush(id, text), state: 'RUNNING' })),
  ];
  return { '@type': 'query_descriptions', queryDescriptions };
}

function offsetsOf({ topic, position }: Reading): object {
  const unread = topic.records.slice(position);
  const offsets = topic.endOffsets.map((logEndOffset, partition) => ({
    partition,
    logStartOffset: 0,
    logEndOffset,
    consumerOffset: unread.find((record) => record.partition === partition)?.offset ?? logEndOffset,
  }));
  return { kafkaTopic: topic.name, offsets };
}

/** As on a server, the lag is that of the queries that write the source, in the topics that they read. */
export function describeSource(server: Server, source: SourceDefinition, extended: boolean): object {
  const { name, kind, topic } = source;
  const queries = [...server.queries.values()];
  const readers = queries.filter(({ sources }) => sources.includes(name));
  const writers = queries.filter(({ definition }) => definition.target.name === name);
  const lagOf = (query: PersistentQuery): object => ({
    groupId: groupOf(query),
    topicSummaries: query.consumer.readings.map(offsetsOf),
  });
  return {
    name,
    type: kind,
    ...server.metastore.factsOf(source),
    fields: columnsOf(source).map(fieldInfo),
    topic: topic.text,
    readQueries: readers.map(querySummary),
    writeQueries: writers.map(querySummary),
    extended,
    partitions: extended ? server.topics.get(topic.text).endOffsets.length : 0,
    replication: extended ? 1 : 0,
    statistics: '',
    errorStats: '',
    queryOffsetSummaries: extended ? writers.map(lagOf) : [],
    sourceConstraints: extended ? readers.map(({ definition }) => definition.target.name) : [],
    clusterStatistics: [],
    clusterErrorStats: [],
  };
}

export function listSources(server: Server, type: SourceKind, detail: 'names' | 'described' | 'extended'): Payload {
  const sources = server.metastore.sources.filter(({ kind }) => kind === type);
  if (detail !== 'names') {
    const sourceDescriptions = sources.map((source) => describeSource(server, source, detail === 'extended'));
    return { '@type': 'source_descriptions', sourceDescriptions };
  }
  const plural = `${type.toLowerCase()}s`;
  const listed = sources.map((source) => {
    const { keyFormat, valueFormat, windowType } = server.metastore.factsOf(source);
    return { type, name: source.name, topic: source.topic.text, keyFormat, valueFormat, isWindowed: !!windowType };
  });
  return { '@type': plural, [plural]: listed };
}

export function listTopics({ topics, queries }: Server, all: boolean, extended: boolean): Payload {
  const readings = [...queries.values()].flatMap(({ consumer }) => consumer.readings);
  const listed = [...(all ? INTERNAL_TOPICS : []), ...topics.byName.keys()].sort().map((name) => {
    const replicaInfo = topics.byName.get(name)?.endOffsets.map(() => 1) ?? [1];
    const readers = readings.filter(({ topic }) => topic.name === name).length;
    return { name, replicaInfo, ...(extended && { consumerCount: readers, consumerGroupCount: readers }) };
  });
  return { '@type': extended ? 'kafka_topics_extended' : 'kafka_topics', topics: listed };
}
