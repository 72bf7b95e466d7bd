import { expect, it } from 'vitest';
import { BROKER, kcat, readAll, uniqueTopic } from '../../../../electron/kafka/testing/reading.ts';
import { connectors, start } from '../testing/client.ts';

it('reads a topic from its end, writes changes to another, and is never complete', async () => {
  const [topic, output] = [uniqueTopic(), uniqueTopic()];
  kcat(topic, ['{"id":1}']);
  const { double, call } = await start({ env: { BROKERS: BROKER } });
  const brokers = { 'bootstrap.servers': `\${env:BROKERS}` };
  await double.define(
    'p',
    `CREATE TABLE t (id BIGINT) ${connectors('kafka_input', { ...brokers, topic }, { update_format: 'raw' })};
     CREATE VIEW v ${connectors('kafka_output', { ...brokers, topic: output })} AS SELECT id FROM t`,
    'Running',
  );
  kcat(topic, ['{"id":"x"}', '{"id":9007199254740993}']);
  await expect.poll(() => double.rows('p', 'v'), { timeout: 20_000 }).toEqual(['{"id":9007199254740993}']);
  expect((await readAll(output)).values()).toEqual(['{"insert":{"id":9007199254740993}}\n']);
  expect((await call('GET p/stats')).body).toMatchObject({
    global_metrics: { pipeline_complete: false, total_completed_records: 1 },
    inputs: [{ endpoint_name: 't.unnamed-0', metrics: { num_parse_errors: 1, end_of_input: false } }],
    outputs: [{ endpoint_name: 'v.unnamed-0', metrics: { transmitted_records: 1 } }],
  });
});
