import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startKsqlDbDouble } from './doubles/ksqldb.ts';
import { expect, test } from './fixtures.ts';

const SCRIPT = `CREATE TABLE stock (id STRING PRIMARY KEY, qty INT) WITH (KAFKA_TOPIC='stock', VALUE_FORMAT='JSON', PARTITIONS=1);
INSERT INTO stock (id, qty) VALUES ('a', \${qty});
INSERT INTO stock (id, qty) VALUES ('b', 2) oops;
DROP TABLE stock;`;

test('a script and a push query run on a ksqlDB server, and leave nothing open there', async ({ riffle, folder }) => {
  const double = await startKsqlDbDouble();
  try {
    const { page, sidebar, query, results } = riffle;
    const run = async (): Promise<void> => query.button('Run').click();
    await sidebar.describeServer('Server', double.url);
    await sidebar.saveConnection();
    await (await query.choices('Connection')).filter({ hasText: 'Server' }).click();
    await expect(query.button('Start: From earliest')).toBeVisible();
    await expect(query.button('Send to topic')).toBeHidden();
    await query.button('Properties and variables').click();
    await page.getByRole('textbox', { name: 'Variable 1 name' }).fill('qty');
    await page.getByRole('textbox', { name: 'Variable 1 value' }).fill('41');
    await page.keyboard.press('Escape');

    await query.write(SCRIPT);
    await page.keyboard.press('ControlOrMeta+A');
    await run();
    const statements = results.root.getByRole('list', { name: 'Statements' }).getByRole('listitem');
    await expect(statements).toContainText(['not run', 'not run', 'not run', 'not run']);
    await query.button('Allow writes and run again').click();
    await expect(statements).toContainText(['done', 'done', 'failed', 'not run']);
    await expect(query.underlined).toHaveText('oops');

    await query.run(`${SCRIPT}\nSELECT qty FROM stock EMIT CHANGES;`);
    await expect(results.cell('41')).toBeVisible();
    double.insert('stock', [
      { id: 'b', qty: 5 },
      { id: 'c', qty: 5 },
      { id: 'b', qty: 6 },
    ]);
    double.delete('stock', [{ id: 'a' }]);
    await expect.poll(() => results.rows()).toEqual([['6'], ['5']]);
    await query.expectFigures('2 rows', '5 updates');
    const [first] = double.openQueries;
    await run();
    await expect.poll(() => double.openQueries).toEqual([expect.not.stringContaining(first ?? '')]);
    await query.button('Stop').click();
    await expect(query.phase).toHaveText('Stopped');
    await expect.poll(() => double.openQueries).toEqual([]);

    double.misbehave({ afterRows: 2, end: 'cut' }, 1);
    await run();
    await expect(riffle.message('the result is incomplete')).toBeVisible();
    await expect.poll(() => results.rows()).toEqual([['41'], ['5']]);
    await expect(page.getByRole('region', { name: 'Run status' })).toContainText('Incomplete');
    const exports = [
      ['stock.csv', 'CSV', /^QTY\r\n41\r\n5\r\n$/],
      ['excel.csv', 'Excel CSV', /^\ufeffQTY\r\n41\r\n5\r\n$/],
      ['stock.ndjson', 'NDJSON', /^\{"QTY":41\}\n\{"QTY":5\}\n$/],
      ['stock.parquet', 'Parquet', /^PAR1.*QTY.*PAR1$/s],
    ] as const;
    for (const [name, format, content] of exports) {
      const path = join(folder, name);
      await riffle.exportTo(path, format);
      await expect(riffle.message(`Exported 2 rows to ${path}`)).toContainText('It is incomplete. The read failed');
      expect(readFileSync(path, 'utf8')).toMatch(content);
    }
    await query.button('Save as a snapshot').click();
    await expect(page.getByRole('dialog')).toContainText('The result is incomplete. The read failed');
    await page.getByRole('textbox', { name: 'Name' }).fill('partial');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toBeHidden();

    await run();
    await query.expectFigures('5 updates');
    await riffle.quit();
    await expect.poll(() => double.openQueries).toEqual([]);
    expect(double.requests.at(-1)?.path).toBe('/close-query');
  } finally {
    await double.stop();
  }
});
