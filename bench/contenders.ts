import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { outputFolder } from '../scripts/build/freshness.mjs';
import { ROOT } from '../scripts/root.mjs';
import type { Topic } from './dataset.ts';
import type { BatchJob } from './programs/duckdb-batch.ts';
import type { AggregateJob } from './programs/kafkajs-aggregate.ts';

type Command = readonly string[];

export interface Contender {
  readonly name: string;
  /** Each command's output is piped to the next. */
  readonly pipeline: readonly Command[];
  /** Takes so long that it runs in the first round only. */
  readonly slow?: boolean;
  /** The member of each printed line that its peers print. */
  readonly answerIn?: string;
}

/** With its defaults, kcat stalls whenever its queue fills, and waits half a second to learn of the end. */
const KCAT_TUNING = ['fetch.wait.max.ms=5', 'queued.min.messages=10000000', 'queued.max.messages.kbytes=2097151'];

function riffleCommand(verb: string, { broker, registry }: Pick<Topic, 'broker' | 'registry'>): Command {
  const node = [process.execPath, '--import', pathToFileURL(join(ROOT, 'bench/peak-memory.mjs')).href];
  return [
    ...node,
    join(ROOT, 'bin/riffle.mjs'),
    verb,
    '--kafka',
    broker,
    ...(registry ? ['--registry', registry] : []),
  ];
}

export function riffle(cluster: Pick<Topic, 'broker' | 'registry'>, sql: string): Contender {
  return { name: 'Riffle', pipeline: [[...riffleCommand('query', cluster), sql]] };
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

export function kcat(topic: Topic, ...filters: Command[]): Contender {
  const pipeline = [kcatCommand(topic.broker, topic.name), ...filters];
  return { name: pipeline.map(([command]) => command).join(' | '), pipeline };
}

export function kcatJq(topic: Topic, condition: string): Contender {
  return { ...kcat(topic, ['jq', '-c', `select(${condition})`]), slow: true };
}

export function kcatDuckDb(broker: string, job: BatchJob): Contender {
  const reads = Object.values(job.topics).map((topic) =>
    shellLine({ pipeline: [[...kcatCommand(broker, topic), '-f', '%t\\t%k\\t%T\\t%s\\n']] }),
  );
  const pipeline = [['sh', '-c', reads.join(' && ')], program('duckdb-batch', JSON.stringify(job))];
  return { name: 'kcat | DuckDB', pipeline, slow: true };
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
  return [process.execPath, join(outputFolder('bench'), `${name}.js`), ...args];
}
