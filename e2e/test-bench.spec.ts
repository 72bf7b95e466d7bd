import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from './fixtures.ts';
import { TestTab } from './pages/test-tab.ts';

const RIFFLE = fileURLToPath(new URL('../bin/riffle.mjs', import.meta.url));
const DECLARATION = "CREATE STREAM s (n BIGINT) WITH (KAFKA_TOPIC='s', VALUE_FORMAT='JSON');";

test('the example passes, marks what a new purchase changes, and is saved for the command line', async ({
  open,
  folder,
}) => {
  let riffle = await open();
  let bench = new TestTab(riffle.page);
  await bench.open('Example test: movies');
  await bench.run();
  await expect(bench.verdict).toHaveText('Passed');
  await expect(bench.result).toContainText('key "Crime"  value {"TICKETS": 4}');

  await riffle.query.button('Add a case with these statements').click();
  await bench.write(
    'Input records',
    '{"topic": "example.movies", "key": "m", "value": {"genre": "Crime"}}',
    '{"topic": "example.purchases", "key": "p", "value": {"movie_id": "m", "amount": 7}}',
  );
  await bench.write('Expected records', '{"topic": "example.output", "key": "Crime", "value": {"tickets": 6}}');
  await bench.run();
  await expect(bench.verdict).toHaveText('Failed');
  await expect(bench.marked).toHaveText(['"tickets": 6', '"TICKETS": 7']);
  await expect(bench.result).toContainText('1 of 2 cases passed');

  await riffle.query.button('Use actual').click();
  await expect(bench.result).toContainText('2 of 2 cases passed');

  riffle = await open();
  bench = new TestTab(riffle.page);
  await expect(bench.editor('Expected records')).toContainText('{"TICKETS":7}');
  const path = join(folder, 'genres.test.json');
  await riffle.choosePath(path);
  await riffle.query.button('Save as…').click();
  await expect(riffle.message(`Saved ${path}`)).toBeVisible();
  expect(execFileSync(process.execPath, [RIFFLE, 'test', path], { encoding: 'utf8' })).toContain('2 passed, 0 failed');

  await riffle.query.button('Open…').click();
  await expect(riffle.frontTab).toHaveText('genres');
  await bench.run();
  await expect(bench.result).toContainText('2 of 2 cases passed');
});

test("a query's statement is tested on captured records", async ({ riffle }) => {
  const bench = new TestTab(riffle.page);
  await riffle.query.write('SELECT amount * 10 AS points FROM `example.purchases` EMIT CHANGES;');
  await riffle.query.button('Open as a test').click();
  await bench.capture('example.purchases', 1);
  await expect(bench.editor('Input records')).toHaveText(
    '{"topic":"example.purchases","key":"p4","value":{"movie_id":"m1","amount":3,"user_id":"u-104"},"timestamp":1767290760000}',
  );
  await bench.run();
  await expect(bench.result).toContainText('RESULT1 unexpected');
  await expect(bench.result).toContainText(/"points": 30/i);
});

test('what is wrong with a record, a statement or a file is shown in its place', async ({ riffle, folder }) => {
  const bench = new TestTab(riffle.page);
  await bench.open('New test');
  await bench.write('Statements', DECLARATION, 'SELECT missing FROM s EMIT CHANGES;');
  await bench.write('Input records', '{"topic": "s", "value": {"n": "x"}}', '{"topic": 42, "value": null}');
  await expect(bench.editor('Input records').locator('.cm-lintRange-error')).toHaveText('42');
  await bench.run();
  await expect(riffle.message('Line 2 of the input records')).toBeVisible();

  await bench.write('Input records', '{"topic": "s", "value": {"n": "x"}}');
  await bench.run();
  await expect(riffle.message(/missing/i)).toContainText('At line 2, column 8');
  await expect(bench.editor('Statements').locator('.cm-lintRange-error')).toHaveText('missing');

  await bench.write('Statements', DECLARATION, 'SELECT n FROM s EMIT CHANGES;');
  await bench.run();
  await riffle.query.button('Show records').click();
  await expect(riffle.page.getByRole('region', { name: 'Record', exact: true })).toContainText('{"n":"x"}');
  await riffle.page.keyboard.press('Escape');

  const path = join(folder, 'broken.json');
  await writeFile(path, '{"tests":\n  [}');
  await riffle.choosePath(path);
  await bench.open('Open a test file…');
  await expect(riffle.message('line 2, column 4: Invalid JSON')).toBeVisible();
});

test('a long test is stopped, and the next one runs', async ({ riffle }) => {
  const bench = new TestTab(riffle.page);
  await bench.open('New test');
  const slow = 'SELECT REDUCE(GENERATE_SERIES(1, 99999), 0, (a, b) => a + ARRAY_LENGTH(GENERATE_SERIES(1, b))) AS n';
  await bench.write('Statements', DECLARATION, `${slow} FROM s WHERE n = 1 EMIT CHANGES;`);
  await bench.write('Input records', '{"topic": "s", "value": {"n": 1}}');
  await bench.run();
  await expect(bench.result).toContainText('Running…');
  await bench.write('Input records', '{"topic": "s", "value": {"n": 2}}');
  await riffle.query.button('Stop').click();
  await expect(bench.result).not.toContainText('Running…');
  await bench.run();
  await expect(bench.verdict).toHaveText('Passed');
});
