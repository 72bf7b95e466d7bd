import { expect, it, onTestFinished } from 'vitest';
import { startFelderaDouble } from '../../e2e/doubles/feldera.ts';
import { startKsqlDbDouble } from '../../e2e/doubles/ksqldb.ts';
import { startKurrentDouble } from '../../e2e/doubles/kurrent.ts';
import { EXAMPLES } from '../../shared/examples.ts';
import { LANGUAGES } from '../../shared/language.ts';
import { jsonRows, riffleQuery } from '../cli/testing/riffle.ts';
import { NEVER, newEvent } from '../events/testing/events.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { writeExampleFile } from './example-file.ts';

const ALL = Object.values(EXAMPLES).flat();
const on = (kind) => ALL.filter((example) => example.on === kind);

async function rowsOf({ language, text }, ...options) {
  const { status, stdout, stderr } = await riffleQuery('--lang', language, ...options, '--', text);
  expect(status, stderr).toBe(0);
  return jsonRows(stdout);
}

it("has an example of each language, and one of each other source, which is run here or with Kafka's tests", () => {
  expect(new Set(on('sandbox').map(({ language }) => language))).toEqual(new Set(LANGUAGES));
  const others = ALL.map((example) => example.on).filter((kind) => kind !== 'sandbox');
  expect(others).toEqual(['files', 'kafka', 'ksqldb', 'kurrent', 'feldera']);
});

it.each(on('sandbox'))('finds rows on the Sandbox with $title', async (example) => {
  expect((await rowsOf(example, '--from', new Date(Date.now() - 180_000).toISOString())).length).toBeGreaterThan(2);
});

it("runs the file's example on the file that the app writes", async () => {
  const { name, path } = await writeExampleFile(tempFolder());
  expect(await rowsOf(on('files')[0], '--file', `${name}=${path}`)).toEqual([
    { carrier: 'Northline', parcels: 3, kg: 9.9, slowest: 3 },
    { carrier: 'Swiftpost', parcels: 3, kg: 5.9, slowest: 6 },
    { carrier: 'Quayside', parcels: 2, kg: 40.5, slowest: 9 },
  ]);
});

it("runs ksqlDB's example on the double", async () => {
  const double = await startKsqlDbDouble();
  onTestFinished(() => double.stop());
  await double.execute("CREATE STREAM clicks (n INT) WITH (KAFKA_TOPIC='c', FORMAT='JSON', PARTITIONS=1);");
  expect(JSON.stringify(await rowsOf(on('ksqldb')[0], '--ksqldb', double.url))).toContain('CLICKS');
});

it("runs KurrentDB's example on the double", async () => {
  const double = await startKurrentDouble();
  onTestFinished(double.stop);
  await double.store.append('order-1', [newEvent('Placed', '{"id":7}')], 'any', NEVER);
  expect(await rowsOf(on('kurrent')[0], '--kurrent', double.connectionString)).toMatchObject([{ id: 7 }]);
});

it("runs Feldera's example on the double", async () => {
  const double = await startFelderaDouble({ apiKey: false });
  onTestFinished(() => double.stop());
  await double.define('example', on('feldera')[0].text, 'Running');
  await double.insert(
    'example',
    'parcels',
    [2, 5].map((days) => ({ carrier: 'a', days })),
  );
  expect((await double.rows('example', 'slowest')).map((row) => JSON.parse(row))).toEqual([{ carrier: 'a', days: 5 }]);
});
