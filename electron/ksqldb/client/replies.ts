import { z } from 'zod';
import type { ServerField, ServerQuery, ServerSource } from '../../../shared/ksqldb.ts';
import type { SqlType } from '../../../shared/types.ts';
import { simpleType } from './schema.ts';

// Servers differ in whether they leave out what is empty or write null.
const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '');
const list = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
const offset = z.union([z.number(), z.string()]).transform(String);

export const failure = z.object({ error_code: z.number().nullish(), message: text });

export const header = z.object({ queryId: z.string().nullish(), schema: z.string() });

export const info = z
  .object({
    KsqlServerInfo: z.object({ version: z.string(), kafkaClusterId: text, ksqlServiceId: text, serverStatus: text }),
  })
  .transform(({ KsqlServerInfo: { version, kafkaClusterId, ksqlServiceId, serverStatus } }) => ({
    version,
    kafkaClusterId,
    serviceId: ksqlServiceId,
    status: serverStatus || 'RUNNING',
  }));

export const entities = z.array(z.looseObject({ '@type': z.string() }));

export const commandStatus = z.looseObject({ status: z.string(), message: text });

export const command = z.object({ '@type': z.literal('currentStatus'), commandId: z.string(), commandStatus });

const field: z.ZodType<ServerField> = z
  .object({ name: z.string(), type: text, schema: z.lazy(() => sqlType) })
  .transform(({ name, type, schema }): ServerField => {
    const role = type === 'KEY' ? 'key' : type === 'HEADER' ? 'header' : undefined;
    return { name, type: schema, ...(role && { role }) };
  });

const sqlType: z.ZodType<SqlType> = z
  .object({
    type: z.string(),
    fields: list(field),
    memberSchema: z.lazy(() => sqlType).nullish(),
    parameters: z.object({ precision: z.coerce.number().optional(), scale: z.coerce.number().optional() }).nullish(),
  })
  .transform(({ type: kind, fields, memberSchema, parameters }): SqlType => {
    const { precision, scale = 0 } = parameters ?? {};
    if (kind === 'STRUCT') return { kind, fields };
    if (kind === 'ARRAY' && memberSchema) return { kind, element: memberSchema };
    // A description does not give the type of a map's keys.
    if (kind === 'MAP' && memberSchema) return { kind, key: { kind: 'STRING' }, value: memberSchema };
    if (kind === 'DECIMAL') return precision ? { kind, digits: { precision, scale } } : { kind };
    return simpleType(kind);
  });

/** A query has a state on each node, and the first of these that any node has is the one to know of. */
const STATES = ['ERROR', 'UNRESPONSIVE', 'PAUSED'] as const;

const query = z
  .object({
    id: z.string(),
    queryString: text,
    queryType: text,
    sinks: list(z.string()),
    state: text,
    statusCount: z.record(z.string(), z.number()).nullish(),
  })
  .transform(
    ({ id, queryString, queryType, sinks, state, statusCount }): ServerQuery => ({
      id,
      text: queryString,
      kind: queryType === 'PUSH' ? 'push' : 'persistent',
      state: STATES.find((each) => statusCount?.[each] || each === state) ?? 'RUNNING',
      sinks,
    }),
  );

const source = z
  .object({
    name: z.string(),
    type: z.enum(['STREAM', 'TABLE']),
    topic: text,
    keyFormat: text,
    valueFormat: text,
    windowType: z.enum(['TUMBLING', 'HOPPING', 'SESSION']).nullish(),
    fields: list(field),
    statement: text,
    readQueries: list(query),
    writeQueries: list(query),
  })
  .transform(
    ({ type, windowType, ...rest }): ServerSource => ({ ...rest, kind: type, ...(windowType && { windowType }) }),
  );

const partitionLag = z
  .object({ partition: z.number(), logStartOffset: offset, logEndOffset: offset, consumerOffset: offset })
  .transform((at) => ({
    partition: at.partition,
    start: at.logStartOffset,
    end: at.logEndOffset,
    consumed: at.consumerOffset,
  }));

const groupLag = z
  .object({ groupId: text, topicSummaries: list(z.object({ kafkaTopic: text, offsets: list(partitionLag) })) })
  .transform(({ groupId: group, topicSummaries }) =>
    topicSummaries.flatMap(({ kafkaTopic: topic, offsets }) => offsets.map((each) => ({ group, topic, ...each }))),
  );

// The rest are whole replies from /ksql.

export const sources = z
  .array(z.object({ sourceDescriptions: z.array(source) }))
  .transform((all) => all.flatMap((each) => each.sourceDescriptions));

export const description = z
  .tuple([z.object({ sourceDescription: source })])
  .transform(([{ sourceDescription }]) => sourceDescription);

export const lag = z
  .tuple([z.object({ sourceDescription: z.object({ queryOffsetSummaries: list(groupLag) }) })])
  .transform(([{ sourceDescription }]) => sourceDescription.queryOffsetSummaries.flat());

export const topics = z
  .tuple([z.object({ topics: z.array(z.object({ name: z.string(), replicaInfo: list(z.number()) })) })])
  .transform(([reply]) => reply.topics.map(({ name, replicaInfo }) => ({ name, partitions: replicaInfo.length })));

export const queries = z.tuple([z.object({ queries: z.array(query) })]).transform(([reply]) => reply.queries);

const queryDescription = z.object({
  statementText: text,
  fields: list(field),
  sources: list(z.string()),
  executionPlan: text,
  topology: text,
  queryErrors: list(z.object({ errorMessage: text })),
});

export const explanation = z.tuple([z.object({ queryDescription })]).transform(
  ([
    {
      queryDescription: { statementText, executionPlan, queryErrors, ...rest },
    },
  ]) => ({
    ...rest,
    text: statementText,
    plan: executionPlan,
    errors: queryErrors.map(({ errorMessage }) => errorMessage),
  }),
);
