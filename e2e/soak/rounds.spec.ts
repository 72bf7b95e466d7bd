import { BROKER, expect, test } from '../fixtures.ts';
import { expectFlat, type Footprint, memoryOf, resourcesOf, runsOf } from './footprint.ts';

const ROUNDS = Number(process.env.RIFFLE_SOAK_ROUNDS ?? 500);
/** Of each kind of round, between two samples. */
const REPEATS = 5;
/** Enough for a log to spill to its temporary file. */
const RECORDS = 3000;
const REGIONS = ['north', 'south', 'east'];

test(`${ROUNDS} rounds of run, stop and close leave nothing behind`, async ({ open, temporary, kafka, topic }) => {
  await kafka.createTopic(topic, 3);
  await kafka.send(
    topic,
    Array.from({ length: RECORDS }, (_, n) => ({
      value: JSON.stringify({ n, region: REGIONS[n % 3], note: `${n} `.padEnd(200, 'lorem ') }),
    })),
  );
  const riffle = await open({ TMPDIR: temporary });
  const { page, sidebar, query, results, tabs } = riffle;
  await sidebar.connect(BROKER);
  await sidebar.filter(topic);
  const tabCount = await tabs.count();

  const press = (keys: string) => page.keyboard.press(`ControlOrMeta+${keys}`);
  async function stop() {
    await expect(query.phase).toHaveText('Live');
    await press('.');
    await expect(query.phase).toHaveText('Stopped');
  }
  async function newQuery(text: string) {
    await sidebar.choose('Local', 'New query');
    await query.chooseRange('Everything');
    await query.run(text);
  }
  async function runAgain() {
    await press('Shift+T');
    await expect(query.phase).toHaveText('Ready');
    await press('Enter');
  }
  const kinds = [
    {
      start: () => newQuery(`SELECT * FROM ${topic};`),
      end: () => query.expectFigures(`${RECORDS.toLocaleString('en')} rows`).then(stop),
    },
    {
      start: () => newQuery(`SELECT region, COUNT(*) FROM ${topic} WINDOW TUMBLING (SIZE 1 MINUTE) GROUP BY region;`),
      end: () => expect(results.legend).toHaveCount(REGIONS.length).then(stop),
    },
    { start: () => sidebar.item(topic).dblclick(), end: () => query.expectFigures('100 rows').then(stop) },
    {
      start: () => newQuery(`SELECT n FROM ${topic};`),
      // Stopped wherever its start has got to.
      end: () => press('.'),
    },
  ];

  const samples: Footprint[] = [];
  for (let round = 0; round < ROUNDS; ) {
    for (const { start, end } of kinds) {
      for (let repeat = 0; repeat < REPEATS; repeat++, round++) {
        await (repeat === 0 ? start() : runAgain());
        await end();
        await press('W');
        await expect(tabs).toHaveCount(tabCount);
      }
    }
    // The warm process opens its descriptors as it starts.
    await page.waitForTimeout(2000);
    await expect.poll(() => runsOf(riffle).length, 'only the warm process is left').toBe(1);
    samples.push({ ...resourcesOf(riffle, temporary), ...(await memoryOf(riffle)) });
    console.log(round, JSON.stringify(samples.at(-1)));
    expect(samples.at(-1)['temporary files']).toBe(0);
  }
  expectFlat(samples);
});
