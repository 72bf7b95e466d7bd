import { z } from 'zod';
import type {
  CompilerMessage,
  ConnectorStats,
  Pipeline,
  PipelineStats,
  PipelineStatus,
  Relation,
} from '../../../shared/feldera.ts';
import type { Pushed } from '../server.ts';
import { column, identifier, nameOf } from './column-types.ts';

// Servers differ in whether they leave out what is empty or write null.
const optional = <Value>(value: z.ZodType<Value>): z.ZodType<Value | undefined> =>
  value.nullish().transform((given) => given ?? undefined);
const text = optional(z.string());
const count = z.coerce.number().default(0);
const flag = z.boolean().default(false);

export const anything = z.unknown();

export const config = z.object({ edition: z.string(), version: z.string() });

const statusFields = z.object({
  name: z.string(),
  program_status: z.string(),
  program_version: z.number(),
  deployment_status: z.string(),
  deployment_desired_status: z.string(),
  storage_status: z.string(),
  deployment_error: optional(z.object({ message: z.string() })),
});

function statusOf(reply: z.infer<typeof statusFields>): PipelineStatus {
  return {
    name: reply.name,
    compilation: reply.program_status,
    deployment: reply.deployment_status,
    desired: reply.deployment_desired_status,
    storage: reply.storage_status,
    failure: reply.deployment_error?.message,
    programVersion: reply.program_version,
  };
}

export const status = statusFields.transform(statusOf);
export const statuses = z.array(status);

const sqlMessage = z
  .object({
    message: z.string(),
    warning: flag,
    start_line_number: count,
    start_column: count,
    end_line_number: count,
    end_column: count,
  })
  .transform(({ message, warning, start_line_number: line, start_column, ...end }): CompilerMessage => {
    if (line === 0) return { message, warning };
    const column = start_column || 1;
    const [endLine, endColumn] = end.end_line_number ? [end.end_line_number, end.end_column] : [line, column];
    return { message, warning, place: { line, column, endLine, endColumn } };
  });

const compilerMessages = z
  .object({
    sql_compilation: optional(z.object({ messages: z.array(sqlMessage) })),
    rust_compilation: optional(z.object({ exit_code: z.number(), stdout: text, stderr: text })),
    system_error: text,
  })
  .transform(({ sql_compilation: sql, rust_compilation: rust, system_error: system }): CompilerMessage[] => {
    // The Rust compiler writes to standard error when it succeeds, too.
    const failures = [rust?.exit_code ? rust.stderr || rust.stdout : undefined, system];
    return [...(sql?.messages ?? []), ...failures.flatMap((message) => (message ? [{ message, warning: false }] : []))];
  });

const relations = z.array(
  identifier.extend({ materialized: flag, fields: z.array(column) }).transform(
    (one): Relation => ({
      name: nameOf(one),
      caseSensitive: one.case_sensitive,
      materialized: one.materialized,
      columns: one.fields,
    }),
  ),
);

export const pipeline = statusFields
  .extend({
    program_code: z.string(),
    program_error: optional(compilerMessages),
    program_info: optional(z.object({ schema: z.object({ inputs: relations, outputs: relations }) })),
  })
  .transform(
    (reply): Pipeline => ({
      ...statusOf(reply),
      code: reply.program_code,
      messages: reply.program_error ?? [],
      tables: reply.program_info?.schema.inputs ?? [],
      views: reply.program_info?.schema.outputs ?? [],
    }),
  );

const RECENT_ERRORS = 5;

const recentErrors = optional(z.array(z.object({ message: z.string() }))).transform((errors = []) =>
  errors.slice(-RECENT_ERRORS).map(({ message }) => message),
);

const connectorFields = z.object({
  endpoint_name: z.string(),
  config: z.object({ stream: z.string() }),
  paused: flag,
  fatal_error: text,
  parse_errors: recentErrors,
  encode_errors: recentErrors,
  transport_errors: recentErrors,
  metrics: z.object({
    total_records: count,
    total_bytes: count,
    transmitted_records: count,
    transmitted_bytes: count,
    buffered_records: count,
    queued_records: count,
    num_parse_errors: count,
    num_encode_errors: count,
    num_transport_errors: count,
    end_of_input: flag,
  }),
});

/** Inputs and outputs name their counts differently, and each lacks the other's. */
const connectors = (direction: ConnectorStats['direction']): z.ZodType<ConnectorStats[]> =>
  z.array(
    connectorFields.transform(({ endpoint_name, config: { stream }, paused, fatal_error, metrics, ...errors }) => ({
      name: endpoint_name,
      direction,
      relation: /^"(.*)"$/s.exec(stream)?.[1] ?? stream,
      records: metrics.total_records + metrics.transmitted_records,
      bytes: metrics.total_bytes + metrics.transmitted_bytes,
      buffered: metrics.buffered_records + metrics.queued_records,
      formatErrors: metrics.num_parse_errors + metrics.num_encode_errors,
      transportErrors: metrics.num_transport_errors,
      paused,
      ended: metrics.end_of_input,
      fatalError: fatal_error,
      recentErrors: [...errors.parse_errors, ...errors.encode_errors, ...errors.transport_errors],
    })),
  );

export const stats = z
  .object({
    global_metrics: z.object({
      total_input_records: count,
      total_processed_records: count,
      total_completed_records: count,
      buffered_input_records: count,
      pipeline_complete: z.boolean(),
    }),
    inputs: connectors('input'),
    outputs: connectors('output'),
  })
  .transform(
    ({ global_metrics: totals, inputs, outputs }): PipelineStats => ({
      received: totals.total_input_records,
      processed: totals.total_processed_records,
      completed: totals.total_completed_records,
      buffered: totals.buffered_input_records,
      complete: totals.pipeline_complete,
      connectors: [...inputs, ...outputs],
    }),
  );

export const accepted = z.object({ token: z.string() }).transform(({ token }): Pushed => ({ kind: 'accepted', token }));

const parseError = z
  .object({ description: z.string(), event_number: optional(z.coerce.number()), field: text, invalid_text: text })
  .transform(({ description, event_number, field, invalid_text }) => ({
    description,
    eventNumber: event_number,
    field,
    text: invalid_text,
  }));

export const partlyAccepted = z
  .object({
    error_code: z.literal('ParseErrors'),
    details: z.object({ num_errors: z.number(), errors: z.array(parseError) }),
  })
  .transform(({ details }): Pushed => ({ kind: 'partly', rejected: details.num_errors, errors: details.errors }));

/** Both answers come with 200, whatever the server's description says. */
export const isComplete = z.object({ status: z.string() }).transform((reply) => reply.status === 'complete');

export const queryFailure = z.strictObject({ error: z.string() });
