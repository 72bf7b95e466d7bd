import { join } from 'node:path';
import { outputFolder } from '../scripts/build/freshness.mjs';
import { ROOT } from '../scripts/root.mjs';
import type { Topic } from './dataset.ts';
import type { AggregateJob } from './programs/kafkajs-aggregate.ts';

type Command = readonly string[];

export interface Contender {
  readonly name: string;
  /** Each command's output is piped to the next. */
  readonly pipeline: readonly Command[];
  /** Takes so long that it runs in the first round only. */
  readonly slow?: boolean;
}

/** With its defaults, kcat stalls whenever its queue fills, and waits half a second to learn of the end. */
const KCAT_TUNING = ['fetch.wait.max.ms=5', 'queued.min.messages=10000000', 'queued.max.messages.kbytes=2097151'];

export function riffle(topic: Topic, sql: string): Contender {
  const command = [process.execPath, join(ROOT, 'bin/riffle.mjs'), 'query', '--kafka', topic.broker, sql];
  return { name: 'Riffle', pipeline: [command] };
}

export function fetchCeiling(topic: Topic): Contender {
  return { name: "Riffle's fetch alone", pipeline: [program('fetch-ceiling', topic.broker, topic.name)] };
}

export function kafkajs(topic: Topic, timeField?: string): Contender {
  const job: AggregateJob = { topic, timeField };
  return { name: 'kafkajs + JSON.parse', pipeline: [program('kafkajs-aggregate', JSON.stringify(job))] };
}

export function kcat(topic: Topic, ...filters: Command[]): Contender {
  const tuning = KCAT_TUNING.flatMap((setting) => ['-X', setting]);
  const pipeline = [
    ['kcat', '-C', '-b', topic.broker, '-t', topic.name, '-o', 'beginning', '-e', '-q', ...tuning],
    ...filters,
  ];
  return { name: pipeline.map(([command]) => command).join(' | '), pipeline };
}

export function kcatJq(topic: Topic, condition: string): Contender {
  return { ...kcat(topic, ['jq', '-c', `select(${condition})`]), slow: true };
}

export function shellLine({ pipeline }: Contender): string {
  const quote = (word: string): string => (/^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return pipeline.map((command) => command.map(quote).join(' ')).join(' | ');
}

function program(name: string, ...args: string[]): Command {
  return [process.execPath, join(outputFolder('bench'), `${name}.js`), ...args];
}
