import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { expect, it } from 'vitest';
import { BROKER } from '../kafka/testing/reading.ts';
import { clusterIdOf } from '../promote/cluster-id.ts';
import { serverWith, signal } from '../promote/testing/promoting.ts';
import { createRunHost } from '../runs/run-host.ts';
import { openSource } from '../sources/registry.ts';
import { EVERYTHING } from '../sources/testing/records.ts';
import { promoteHandlers } from './promote-handlers.ts';

it("samples through the connection that is on the server's cluster, and warns of one that is not", async () => {
  const topic = `promote_${randomUUID().slice(0, 8)}`;
  execFileSync('kcat', ['-P', '-b', BROKER, '-t', topic, '-K', '='], { input: 'a={"fromKafka":1}\n' });
  const { double, client } = await serverWith(Array(200).fill({ topic, value: '{"fromPrint":1}' }));
  const kafka = { kind: 'kafka', id: 'k', name: 'Local', bootstrap: BROKER };
  let kafkaClusterId = await clusterIdOf(kafka, signal);
  const server = {
    info: async () => ({ kafkaClusterId }),
    sources: () => client.sources(signal),
    topics: () => client.topics(signal),
  };
  const connections = {
    find: () => kafka,
    cluster: () => kafka,
    server: () => ({ kind: 'ksqldb', url: double.url }),
    ask: (_, question) => question(server, signal),
  };
  const runs = {
    once: (_, ask) => ask({ call: (name, ...args) => createRunHost({ openSource }, () => {})[name](...args) }),
  };
  const call = promoteHandlers({ connections, runs, store: { workspace: { connections: [kafka] } } }, () => ({}));
  const request = { text: `SELECT * FROM ${topic};`, range: EVERYTHING, graceHours: 1 };
  const outcome = async () => {
    const { draft } = await call['promote.inferSource']({ topic });
    const { notes } = await call['promote.script']({ request });
    return [draft.columns.map(({ name }) => name), notes.flatMap(({ kind, text }) => (kind === 'warning' ? text : []))];
  };

  expect(await outcome()).toEqual([['ROWKEY', '`fromKafka`'], []]);
  kafkaClusterId = 'elsewhere';
  expect(await outcome()).toEqual([['`fromPrint`'], [expect.stringContaining('another Kafka cluster (elsewhere)')]]);
});
