import { setTimeout as sleep } from 'node:timers/promises';
import { BROKER, expect, test } from '../fixtures.ts';
import { expectFlat, type Footprint, memoryOf, resourcesOf } from './footprint.ts';

const MINUTES = Number(process.env.RIFFLE_SOAK_MINUTES ?? 20);
const RECORDS_A_SECOND = 500;
const SECONDS_IN_FRONT = 10;
const REGIONS = ['north', 'south', 'east', 'west', 'centre'];

test(`a log, a chart and the record browser follow a topic for ${MINUTES} minutes, and nothing grows`, async ({
  open,
  temporary,
  kafka,
  topic,
}) => {
  let sent = 0;
  const order = (n: number) => ({
    key: `order-${n}`,
    value: JSON.stringify({ n, region: REGIONS[n % 5], total: (n % 9973) / 100, note: `${n} `.padEnd(140, 'lorem ') }),
  });
  const produce = (count: number) =>
    kafka.send(
      topic,
      Array.from({ length: count }, () => order(sent++)),
    );
  const feedFor = async (seconds: number) => {
    for (let tenth = 0; tenth < seconds * 10; tenth++) await Promise.all([produce(RECORDS_A_SECOND / 10), sleep(100)]);
  };
  await kafka.createTopic(topic, 3);
  await produce(50);

  const riffle = await open({ TMPDIR: temporary });
  const { sidebar, query, results, tabs } = riffle;
  const first = await tabs.count();
  await sidebar.connectAndQuery(BROKER, topic);
  await query.expectFigures('50 rows', 'Live');
  await sidebar.choose('Local', 'New query');
  await query.chooseRange('Everything');
  await query.run(`SELECT region, COUNT(*) FROM ${topic} WINDOW TUMBLING (SIZE 5 SECONDS) GROUP BY region;`);
  await expect(results.legend).toHaveCount(REGIONS.length);
  await sidebar.openTopic(topic);
  await query.expectFigures('50 rows', 'Live');

  const samples: Footprint[] = [];
  for (const end = Date.now() + MINUTES * 60_000; Date.now() < end; ) {
    for (const tab of [0, 1, 2]) {
      await tabs.nth(first + tab).click();
      await feedFor(SECONDS_IN_FRONT);
      await query.expectFigures(`${sent.toLocaleString('en')} read`, 'Live');
    }
    samples.push({ ...resourcesOf(riffle, temporary), ...(await memoryOf(riffle)) });
    console.log(sent, JSON.stringify(samples.at(-1)));
  }
  expectFlat(samples);
});
