import { expect, it } from 'vitest';
import { BROKER } from '../kafka/testing/reading.ts';
import { setUpJavaClient } from '../kafka/testing/topics.ts';
import { jsonRows, riffleQuery, startRiffle } from './testing/riffle.ts';

const { java, newTopic } = setUpJavaClient();
const START = Date.now() - 60_000;
const user = (key, plan, time) => ({ key, value: plan && JSON.stringify({ plan }), timestamp: START + time });
const click = (n, userId, time) => ({ value: JSON.stringify({ n, userId }), timestamp: START + time });

async function setUp(userRecords, clickRecords) {
  const [users, clicks] = [await newTopic(2), await newTopic(3)];
  await java.send(users, userRecords);
  await java.send(clicks, clickRecords);
  const text = `CREATE TABLE users WITH (KAFKA_TOPIC='${users}');
    SELECT n, plan FROM \`${clicks}\` c LEFT JOIN users u ON c.userId = u.ROWKEY;`;
  return { users, clicks, text };
}

it("joins with a table as of each record's time, or as it is now, and loads it whole whatever the range", async () => {
  const { text } = await setUp(
    [user('7', 'free', 10), user('7', 'paid', 30)],
    [click(1, 7, 5), click(2, 7, 10), click(3, 7, 40)],
  );
  const plans = async (...options) => {
    const { stdout, stderr } = await riffleQuery('--kafka', BROKER, ...options, text);
    return { plans: jsonRows(stdout).map(({ plan }) => plan), stderr };
  };
  expect(await plans()).toMatchObject({
    plans: [null, 'free', 'paid'],
    stderr: expect.stringMatching(/1 row found no match.*\nhint: .*--current-state/),
  });
  expect((await plans('--current-state')).plans).toEqual(['paid', 'paid', 'paid']);
  expect((await plans('--from', 'newest:1')).plans).toEqual(['paid']);
});

it('goes on live while one side is silent', async () => {
  const { clicks, text } = await setUp([user('7', 'free', 0)], [click(1, 7, 5)]);
  const riffle = startRiffle('query', '--kafka', BROKER, '--follow', text);
  await riffle.prints('"n":1');
  await java.send(clicks, [click(2, 7, 50)]);
  await riffle.prints('"n":2');
  riffle.child.kill('SIGINT');
  expect(jsonRows((await riffle.ended).stdout)).toEqual([
    { n: 1, plan: 'free' },
    { n: 2, plan: 'free' },
  ]);
});
