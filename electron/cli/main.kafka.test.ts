import { writeFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startJavaClient } from '../kafka/testing/java-client.ts';
import { BROKER, uniqueTopic } from '../kafka/testing/reading.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { workspacePath, workspaceText } from '../workspace/workspace-file.ts';
import { fileOption, jsonRows, riffleQuery, startRiffle } from './testing/riffle.ts';

const MINUTE = 60_000;
const START = Math.floor(Date.now() / MINUTE - 10) * MINUTE;
const topic = uniqueTopic();
const FROM = `FROM \`${topic}\``;
const KAFKA = ['--kafka', BROKER];

let java;

beforeAll(async () => {
  java = await startJavaClient(BROKER);
  await java.createTopic(topic, 3);
  const records = Array.from({ length: 180 }, (_, n) => ({
    partition: n % 3,
    timestamp: START + n * 1000,
    value: JSON.stringify({ n, side: n % 4 === 0 ? 'sell' : 'buy' }),
  }));
  await java.send(topic, records);
});
afterAll(() => java.close());

async function numbers(...args) {
  const { stdout } = await riffleQuery(...args, `SELECT n ${FROM};`);
  return jsonRows(stdout)
    .map((row) => row.n)
    .sort((a, b) => a - b);
}

describe('riffle query on Kafka', () => {
  it('prints the final rows of a windowed aggregate', async () => {
    const text = `SELECT side, WINDOWSTART, COUNT(*) ${FROM} WINDOW TUMBLING (SIZE 1 MINUTE) GROUP BY side EMIT CHANGES;`;
    const { status, stdout } = await riffleQuery(...KAFKA, text);
    expect(status).toBe(0);
    expect(jsonRows(stdout).map(Object.values)).toEqual(
      [START, START + MINUTE, START + 2 * MINUTE].flatMap((window) => [
        ['buy', window, 45],
        ['sell', window, 15],
      ]),
    );
  });

  it('reads ranges of times, offsets and the newest records', async () => {
    const [from, to] = [5000, 8000].map((millis) => new Date(START + millis).toISOString());
    expect(await numbers(...KAFKA, '--from', from, '--to', to)).toEqual([5, 6, 7]);
    expect(await numbers(...KAFKA, '--partition', '1', '--from', '2', '--to', '4')).toEqual([7, 10]);
    expect(await numbers(...KAFKA, '--from', 'newest:2')).toEqual([178, 179]);
  });

  it('lets a file hide the topic of its name, and no other', async () => {
    expect(await numbers(...KAFKA, ...fileOption(topic, ['{"n":-1}']))).toEqual([-1]);
    expect(await numbers(...KAFKA, ...fileOption('other', ['{"n":-1}']))).toHaveLength(180);
  });

  it('uses a connection that the app saved', async () => {
    const folder = tempFolder();
    const connections = [{ kind: 'kafka', id: '1', name: 'local', bootstrap: BROKER }];
    writeFileSync(workspacePath(folder), workspaceText({ connections, tabs: [] }));
    expect(await numbers('--connection', 'local', '--user-data-dir', folder)).toHaveLength(180);
  });

  it('follows as CSV until a column appears that the header lacks', async () => {
    const live = uniqueTopic();
    await java.createTopic(live);
    await java.send(live, [{ value: '{"a":1}' }]);
    const { ended, prints } = startRiffle(
      'query',
      ...KAFKA,
      '--follow',
      '--format',
      'csv',
      `SELECT * FROM \`${live}\`;`,
    );
    await prints('1\r\n');
    await java.send(live, [{ value: '{"a":2}' }]);
    await prints('2\r\n');
    await java.send(live, [{ value: '{"a":3,"b":4}' }]);
    expect(await ended).toEqual({
      status: 1,
      stdout: 'a\r\n1\r\n2\r\n',
      stderr: expect.stringContaining('"b" appeared after the CSV header'),
    });
  });
});
