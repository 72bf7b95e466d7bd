import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, it, onTestFinished } from 'vitest';
import { readEvents } from '../electron/events/testing/events.ts';
import { openKurrent } from '../electron/kurrent/open.ts';
import { parseConnectionString } from '../shared/kurrent-string.ts';

it('prints the addresses of the doubles, which serve until it is told to stop', async () => {
  const doubles = spawn(process.execPath, ['--import', 'tsx', 'e2e/doubles/main.ts']);
  onTestFinished(() => void doubles.kill());
  const [line] = await once(createInterface(doubles.stdout), 'line');
  const { registry, ksqldb, kurrent, feldera } = JSON.parse(line);
  expect(await (await fetch(`${registry}/subjects`)).json()).toEqual([]);
  const listed = await fetch(`${ksqldb}/ksql`, { method: 'POST', body: JSON.stringify({ ksql: 'SHOW TOPICS;' }) });
  expect((await listed.json())[0].topics).toContainEqual({ name: 'clicks', replicaInfo: [1] });
  const store = openKurrent(parseConnectionString(kurrent).settings);
  expect(await readEvents(store, { stream: '$ce-order', count: 3 })).toHaveLength(3);
  await store.close();
  expect(await (await fetch(`${feldera}/v0/pipelines`)).json()).toMatchObject([{ deployment_status: 'Running' }]);

  doubles.kill('SIGTERM');
  await once(doubles, 'close');
  await expect(fetch(`${registry}/subjects`)).rejects.toThrow();
});
