import type { Pipeline } from './pipeline.ts';
import type { Program } from './program.ts';
import type { Runtime } from './runtime.ts';
import type { Relation } from './sql/compiler.ts';
import type { SqlFault } from './sql/tokens.ts';

const VERSION = '0.337.0';
const BUILD_FACTS =
  'build_cpu build_os build_timestamp cargo_debug cargo_dependencies cargo_features cargo_opt_level cargo_target_triple rustc_version';
const CONFIG_BLANKS = 'changelog_url conceptualhq posthog product_fruits revision runtime_revision';
const UNMEASURED =
  'buffered_input_bytes cpu_msecs memory_pressure_epoch output_stall_msecs rss_bytes storage_bytes storage_mb_secs transaction_id';

function all<Value>(names: string, value: Value): Record<string, Value> {
  return Object.fromEntries(names.split(' ').map((name) => [name, value]));
}

export const CONFIG_BODY = {
  edition: 'Open source',
  version: VERSION,
  build_source: 'source',
  build_info: all(BUILD_FACTS, ''),
  ...all(CONFIG_BLANKS, ''),
};

function messageBody(code: string, { span, type, message }: SqlFault, warning: boolean): object {
  const placeOf = (offset: number): [line: number, column: number] => {
    const lines = code.slice(0, offset).split('\n');
    return [lines.length, (lines.at(-1)?.length ?? 0) + 1];
  };
  const [start_line_number, start_column] = placeOf(span.start);
  const [end_line_number, end_column] = placeOf(span.end - 1);
  return { start_line_number, start_column, end_line_number, end_column, warning, error_type: type, message };
}

function programError({ code, compilation, status, failure }: Program): object {
  const hasRust = status === 'Success' || status === 'RustError';
  const sql = compilation && {
    exit_code: compilation.errors.length > 0 ? 1 : 0,
    messages: [
      ...compilation.warnings.map((fault) => messageBody(code, fault, true)),
      ...compilation.errors.map((fault) => messageBody(code, fault, false)),
    ],
  };
  return {
    sql_compilation: sql ?? null,
    rust_compilation: hasRust ? { exit_code: failure ? 101 : 0, stdout: '', stderr: failure ?? '' } : null,
    system_error: status === 'SystemError' ? failure : null,
  };
}

function programInfo({ compilation }: Program): object | null {
  if (!compilation || compilation.errors.length > 0) return null;
  const of = (wanted: Relation['kind']): Relation[] => compilation.relations.filter(({ kind }) => kind === wanted);
  const schemas = (kind: Relation['kind']): object[] =>
    of(kind).map(({ name, case_sensitive, materialized, fields, key }) => ({
      name,
      case_sensitive,
      materialized,
      fields,
      properties: {},
      ...(key.length > 0 && { primary_key: key }),
    }));
  const connectors = (kind: Relation['kind']): object =>
    Object.fromEntries(
      of(kind).flatMap(({ name: stream, connectors }) =>
        connectors.map(({ endpoint, transport, format, paused }) => [endpoint, { stream, transport, format, paused }]),
      ),
    );
  return {
    schema: { inputs: schemas('table'), outputs: schemas('view') },
    input_connectors: connectors('table'),
    output_connectors: connectors('view'),
    udf_stubs: '',
  };
}

export function pipelineBody(pipeline: Pipeline, selector = 'all'): object {
  const { definition, program, status, desired, isProvisioned, createdAt } = pipeline;
  const brief = {
    id: pipeline.id,
    name: definition.name,
    description: definition.description,
    tags: [],
    created_at: createdAt,
    version: pipeline.version,
    refresh_version: pipeline.version,
    platform_version: VERSION,
    program_version: pipeline.programVersion,
    program_status: program.status,
    storage_status: pipeline.storage,
    storage_status_details: null,
    deployment_id: null,
    deployment_error: pipeline.error ?? null,
    deployment_initial: pipeline.initial ?? null,
    deployment_status: status,
    deployment_desired_status: desired,
    deployment_resources_status: isProvisioned ? 'Provisioned' : status,
    deployment_resources_status_details: null,
    deployment_resources_desired_status: desired === 'Stopped' ? 'Stopped' : 'Provisioned',
    deployment_runtime_status: isProvisioned ? status : null,
    deployment_runtime_status_details: null,
    deployment_runtime_desired_status: isProvisioned ? desired : null,
    ...all('program_status_since deployment_status_since deployment_desired_status_since', createdAt),
    ...all('deployment_resources_status_since deployment_resources_desired_status_since', createdAt),
    ...all('deployment_runtime_status_since deployment_runtime_desired_status_since', isProvisioned ? createdAt : null),
  };
  if (selector !== 'all') return brief;
  return {
    ...brief,
    ...definition,
    ...all('udf_rust udf_toml', ''),
    program_config: { cache: true },
    program_error: programError(program),
    program_info: programInfo(program),
  };
}

export function statsBody(runtime: Runtime, listsErrors: boolean): object {
  const { counts, inputs, outputs, startedAt } = runtime;
  const bytes = inputs.reduce((sum, input) => sum + input.bytes, 0);
  return {
    global_metrics: {
      state: runtime.isPaused ? 'Paused' : 'Running',
      incarnation_uuid: runtime.incarnation,
      pipeline_complete: runtime.isComplete,
      total_input_records: counts.received,
      total_processed_records: counts.processed,
      total_completed_records: counts.completed,
      buffered_input_records: counts.received - counts.processed,
      bootstrap_in_progress: false,
      concurrent_bootstrap_phase: 'Inactive',
      memory_pressure: 'low',
      transaction_status: 'NoTransaction',
      transaction_initiators: { initiated_by_connectors: {} },
      ...all('total_input_bytes total_processed_bytes', bytes),
      ...all('total_initiated_steps total_completed_steps', counts.steps),
      ...all('start_time initial_start_time', Math.floor(startedAt / 1000)),
      ...all('uptime_msecs runtime_elapsed_msecs', Date.now() - startedAt),
      ...all(UNMEASURED, 0),
    },
    inputs: inputs.map((input) => input.status(listsErrors)),
    outputs: [...outputs].map((output) => output.status(listsErrors, counts)),
  };
}
