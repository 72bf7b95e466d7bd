import { BROKER, expect, test } from './fixtures.ts';

/** Enough for a scrollbar, which comes after the rows do and takes room from them. */
const WIDE = { first: 'a'.repeat(60), second: 'b'.repeat(60) };

test('rows keep their numbers while a tail rushes by, and a click holds the view with every row in reach', async ({
  riffle,
  kafka,
  topic,
}) => {
  const { page, sidebar, query, results } = riffle;
  let sent = 0;
  const burst = () =>
    kafka.send(
      topic,
      Array.from({ length: 100 }, () => ({ value: JSON.stringify({ name: `row-${++sent}`, ...WIDE }) })),
    );
  const numbered = () =>
    results.grid.getByRole('rowheader').evaluateAll((headers) =>
      headers.flatMap((header) => {
        const row = header.closest('[role="row"]');
        // A row that has the focus stays in the page, out of view.
        if (row.getBoundingClientRect().bottom < 0) return [];
        const [number, name] = [header.textContent.replaceAll(',', ''), /row-(\d+)/.exec(row.textContent)?.[1]];
        const isSkipping = Number(number) - 1 > Number(row.getAttribute('row-index'));
        return name !== number ? 'misnumbered' : isSkipping ? 'rushing' : 'in place';
      }),
    );
  await kafka.createTopic(topic, 1);
  await burst();
  await sidebar.connectAndQuery(BROKER, topic);
  await expect(results.cell('row-100')).toBeInViewport({ ratio: 0.9 });

  let feeding = true;
  const fed = (async () => {
    while (feeding) await Promise.all([burst(), page.waitForTimeout(30)]);
  })();
  const expectRows = (kind) => expect.poll(async () => [...new Set(await numbered())]).toEqual([kind]);
  await expectRows('rushing');

  const { x, y, height } = await results.grid.boundingBox();
  await page.mouse.click(x + 150, y + height / 2);
  await expect(results.newRows).toBeVisible();
  await expectRows('in place');
  await expect(results.grid.locator('.ag-row.selected .ag-cell-focus')).toBeInViewport();
  const lastDrawn = async () =>
    Math.max(
      ...(await results.grid.getByRole('rowheader').allTextContents()).map((n) => Number(n.replaceAll(',', ''))),
    );
  const heldAt = await lastDrawn();
  await expect(async () => {
    await results.scroll(100);
    expect(await lastDrawn()).toBeGreaterThan(heldAt);
  }).toPass();
  await page.keyboard.press('Home');
  await expect(results.cell('row-1')).toBeVisible();

  await results.newRows.click();
  await expect(page.locator('.result-grid')).toBeFocused();
  await expectRows('rushing');
  feeding = false;
  await fed;
  await query.expectFigures(`${sent.toLocaleString('en')} rows`);
  await expectRows('in place');
  await expect(results.cell(`row-${sent}`)).toBeInViewport();
});
