import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { outputFolder } from '../scripts/build/freshness.mjs';
import { ROOT } from '../scripts/root.mjs';
import { temporaryFolder } from '../scripts/temporary.ts';
import type { Topic } from './dataset.ts';
import type { BatchJob } from './programs/duckdb-batch.ts';
import type { FileJob } from './programs/duckdb-file.ts';
import type { AggregateJob } from './programs/kafkajs-aggregate.ts';

type Command = readonly string[];

export interface Contender {
  readonly name: string;
  /** Each command's output is piped to the next. */
  readonly pipeline: readonly Command[];
  /** Runs untimed before each run. */
  readonly preparation?: readonly Command[];
  /** Takes so long that it runs in the first round only. */
  readonly slow?: boolean;
  /** The member of each printed line that its peers print. */
  readonly answerIn?: string;
}

/** With its defaults, kcat stalls whenever its queue fills, and waits half a second to learn of the end. */
const KCAT_TUNING = ['fetch.wait.max.ms=5', 'queued.min.messages=10000000', 'queued.max.messages.kbytes=2097151'];

const SCRATCH = temporaryFolder('bench-scratch');
const SNAPSHOTS = join(SCRATCH, 'snapshots');
const SAVED_TOPIC = join(SCRATCH, 'topic.ndjson');

const MEASURED_NODE = [process.execPath, '--import', pathToFileURL(join(ROOT, 'bench/peak-memory.mjs')).href];

function riffleCommand(verb: string, { broker, registry }: Pick<Topic, 'broker' | 'registry'>): Command {
  return [
    ...MEASURED_NODE,
    join(ROOT, 'bin/riffle.mjs'),
    verb,
    '--kafka',
    broker,
    ...(registry ? ['--registry', registry] : []),
  ];
}

export function riffle(cluster: Pick<Topic, 'broker' | 'registry'>, text: string, ...options: string[]): Contender {
  return { name: 'Riffle', pipeline: [[...riffleCommand('query', cluster), ...options, text]] };
}

/** As the app runs SQL: on a snapshot of every column, which an `earlier` query has left unless this one makes it. */
export function riffleKept({ broker }: Topic, sql: string, earlier?: string): Contender {
  const query = (text: string): Command => [...MEASURED_NODE, programPath('kept-snapshot'), broker, SNAPSHOTS, text];
  const preparation = [['rm', '-rf', SNAPSHOTS], ...(earlier ? [query(earlier)] : [])];
  return { name: 'Riffle, kept snapshot', preparation, pipeline: [query(sql)] };
}

export function riffleRead(topic: Topic, ...options: string[]): Contender {
  return { name: 'Riffle', pipeline: [[...riffleCommand('read', topic), ...options, topic.name]], answerIn: 'value' };
}

export function fetchCeiling(topic: Topic): Contender {
  return { name: "Riffle's fetch alone", pipeline: [program('fetch-ceiling', topic.broker, topic.name)] };
}

export function kafkajs(topic: Topic, timeField?: string): Contender {
  const job: AggregateJob = { topic, timeField };
  const decoder = { json: 'JSON.parse', avro: 'avsc', protobuf: 'protobufjs' }[topic.encoding ?? 'json'];
  return { name: `kafkajs + ${decoder}`, pipeline: [program('kafkajs-aggregate', JSON.stringify(job))] };
}

export function kafkaStreams({ java, broker, name, records, shape }: Topic): Contender {
  const job = [broker, name, String(records), shape.region.join('.'), shape.amount.join('.'), SCRATCH];
  const source = join(ROOT, 'bench/StreamsAggregate.java');
  return { name: 'Kafka Streams', pipeline: [[...java, '-XX:+UseParallelGC', '-Xms2g', source, ...job]], slow: true };
}

export function kcat(topic: Topic, ...filters: Command[]): Contender {
  const pipeline = [kcatCommand(topic.broker, topic.name), ...filters];
  return { name: pipeline.map(([command]) => command).join(' | '), pipeline };
}

export function kcatJq(topic: Topic, condition: string): Contender {
  return { ...kcat(topic, ['jq', '-c', `select(${condition})`]), slow: true };
}

export function kcatDuckDb(broker: string, job: BatchJob): Contender {
  const reads = Object.values(job.topics).map((topic) => [...kcatCommand(broker, topic), '-f', '%t\\t%k\\t%T\\t%s\\n']);
  const pipeline = [['sh', '-c', inTurn(reads)], program('duckdb-batch', JSON.stringify(job))];
  return { name: 'kcat | DuckDB', pipeline, slow: true };
}

/** With `isSaved`, kcat's part is not timed. */
export function kcatThenDuckDb({ broker, name }: Topic, job: Omit<FileJob, 'path'>, isSaved = false): Contender {
  const save = ['sh', '-c', `${shellLine({ pipeline: [kcatCommand(broker, name)] })} > "$0"`, SAVED_TOPIC];
  const query = program('duckdb-file', JSON.stringify({ ...job, path: SAVED_TOPIC } satisfies FileJob));
  const remove = ['rm', '-f', SAVED_TOPIC];
  return isSaved
    ? { name: "DuckDB on kcat's file", preparation: [remove, save], pipeline: [query] }
    : { name: 'kcat > file; DuckDB', preparation: [remove], pipeline: [['sh', '-c', inTurn([save, query])]] };
}

export function inTurn(commands: readonly Command[]): string {
  return commands.map((command) => shellLine({ pipeline: [command] })).join(' && ');
}

export function shellLine({ pipeline }: Pick<Contender, 'pipeline'>): string {
  const quote = (word: string): string => (/^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return pipeline.map((command) => command.map(quote).join(' ')).join(' | ');
}

function kcatCommand(broker: string, topic: string): Command {
  const tuning = KCAT_TUNING.flatMap((setting) => ['-X', setting]);
  return ['kcat', '-C', '-b', broker, '-t', topic, '-o', 'beginning', '-e', '-q', ...tuning];
}

function program(name: string, ...args: string[]): Command {
  return [process.execPath, programPath(name), ...args];
}

export function programPath(name: string): string {
  return join(outputFolder('bench'), `${name}.js`);
}
