import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { startKurrentDouble } from './doubles/kurrent.ts';
import { BROKER, expect, test } from './fixtures.ts';

/** A formula, markup, an entity, each kind of quote, the end of a statement, a variable and the parts of a URL. */
const odd = (word: string) => `=<s>${word}&lt;'"\`;--\${v}%2F#?\\`;
const [FIELD, VALUE, KEY, HEADER] = ['field', 'value', 'key', 'header'].map(odd);
/** Fluent refuses a source whose name holds a variable. */
const NAME = odd('name').replace('$', '');
const RECORD = JSON.stringify({ [FIELD]: VALUE });
const backquoted = (name: string) => `\`${name.replaceAll('`', '``')}\``;

test('markup, quotes and formulas stay text', async ({ riffle, kafka, topic, folder }) => {
  const { page, sidebar, query, results, browser, frontTab } = riffle;
  // Also catches one that is there for only a moment.
  await page.evaluate(() => {
    globalThis.marked = [];
    new MutationObserver(() => {
      for (const element of document.querySelectorAll('s')) globalThis.marked.push(element.parentElement.outerHTML);
    }).observe(document.body, { childList: true, subtree: true });
  });
  async function exported(name: string, ...choices: string[]) {
    await riffle.exportTo(join(folder, name), ...choices);
    await expect(riffle.message(/^Exported/).filter({ hasText: name })).toBeVisible();
    return readFile(join(folder, name), 'utf8');
  }

  await test.step("a record's key, header, field and value, and the query that a filter on them makes", async () => {
    await kafka.createTopic(topic);
    await kafka.send(topic, [
      { key: KEY, value: RECORD, headers: [[HEADER, VALUE]] },
      { key: 'plain', value: JSON.stringify({ [FIELD]: VALUE.replace(/\$\{v\}/, 'other') }) },
    ]);
    await sidebar.connect(BROKER);
    await sidebar.openTopic(topic);
    await browser.toggleColumn(`value[${JSON.stringify(FIELD)}]`);
    await results.cell(KEY).dblclick();
    await expect(results.inspector).toContainText(HEADER);
    await expect(results.inspector).toContainText(VALUE);
    await results.cell(VALUE).click({ button: 'right' });
    await page.getByRole('menuitem', { name: /^= / }).click();
    await query.expectFigures('1 row');
    await query.button('Open as query').click();
    await expect(query.editor).toContainText(backquoted(FIELD));
    await query.expectFigures('1 row');
    await expect(results.cell(VALUE)).toBeVisible();
  });

  await test.step('a chart, and the query behind one of its points', async () => {
    const field = backquoted(FIELD).replace('${', () => '$${');
    await query.write(`DEFINE v = 'other';
      SELECT ${field}, COUNT(*) FROM ${topic} WINDOW TUMBLING (SIZE 1 DAY) WHERE ROWKEY <> 'plain' GROUP BY ${field};`);
    await page.keyboard.press('ControlOrMeta+A');
    await query.button('Run').click();
    await expect(results.legend).toContainText([VALUE]);
    await expect(results.legend).toHaveAttribute('title', VALUE);
    await results.chart.getByRole('img').click();
    await expect(frontTab).toContainText('Records');
    await expect(results.cell(VALUE)).toBeVisible();
  });

  await test.step("a file's name, and exports", async () => {
    const path = join(folder, `${NAME}.ndjson`);
    await writeFile(path, `${RECORD}\n`);
    await riffle.drop([path], query.editor);
    await expect(sidebar.dialog.getByRole('cell', { name: VALUE })).toBeVisible();
    await sidebar.dialog.getByRole('textbox', { name: 'Name' }).fill(NAME);
    await sidebar.dialog.getByRole('button', { name: 'Query', exact: true }).click();
    await expect(frontTab).toHaveText(NAME);
    await expect(results.header(FIELD)).toContainText(FIELD);
    await expect(results.cell(VALUE)).toBeVisible();
    expect(await exported('out.ndjson')).toBe(`${RECORD}\n`);
    expect(parse(await exported('out.csv'))).toEqual([[`'${FIELD}`], [`'${VALUE}`]]);
    expect(parse(await exported('excel.csv', 'Excel CSV'), { bom: true })).toEqual([[`'${FIELD}`], [`'${VALUE}`]]);
    for (const language of ['SQL', 'Fluent', 'Datalog']) {
      const tabs = await riffle.tabs.count();
      await sidebar.withTopic(NAME, () => sidebar.choose(NAME, `Query in ${language}`));
      await expect(riffle.tabs).toHaveCount(tabs + 1);
      await query.expectFigures('1 row', 'Done');
    }
  });

  await test.step("a stream's name and an event's type", async () => {
    const server = await startKurrentDouble();
    try {
      const event = {
        id: crypto.randomUUID(),
        type: KEY,
        isJson: true,
        data: Buffer.from(RECORD),
        metadata: Buffer.of(),
      };
      await server.store.append(HEADER, [event], 'any', new AbortController().signal);
      await sidebar.describeConnection(odd('connection'), '');
      await riffle.app.evaluate(({ clipboard }, text) => clipboard.writeText(text), server.connectionString);
      await sidebar.dialog.getByRole('textbox', { name: 'Bootstrap servers' }).press('ControlOrMeta+v');
      await sidebar.saveConnection();
      await sidebar.openTopic(HEADER);
      await expect(page.getByRole('listbox', { name: 'Timeline' })).toContainText(KEY);
      await sidebar.queryTopic(HEADER);
      await expect(results.cell(VALUE)).toBeVisible();
    } finally {
      await server.stop();
    }
  });
  expect(await page.evaluate(() => globalThis.marked)).toEqual([]);
});
