import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './fixtures.ts';

const ROOT = '0b6f2f0e-5d0c-4a55-9c1e-7a1d3c9e8f10';
const STREAM = 'invoice/é #1';
const EVENTS = [
  { stream: 'quote-1', type: 'QuoteAccepted', id: ROOT, data: '{}', metadata: '{}' },
  {
    stream: STREAM,
    type: 'Billed',
    data: '{"cents":9007199254740992}',
    metadata: `{"$correlationId":"${ROOT}","$causationId":"${ROOT}"}`,
  },
  {
    stream: STREAM,
    type: 'Billed',
    data: '{"cents":9007199254740993}',
    metadata: `{"correlationId":"${ROOT}","causationId":"0@${STREAM}","$traceId":"t1"}`,
  },
  { stream: 'mail-1', type: 'MailSent', data: '{}', metadata: `{"correlation_id":"${ROOT}","causation_id":"lost"}` },
];

test('follows a correlation, compares an event, and changes and deletes its stream', async ({ riffle, folder }) => {
  const { page } = riffle;
  const button = (name) => page.getByRole('button', { name, exact: true });
  await page.evaluate(async (events) => {
    for (const { stream, type, id = crypto.randomUUID(), data, metadata } of events) {
      const event = { id, type, data: { format: 'json', text: data }, metadata: { format: 'json', text: metadata } };
      const append = { connectionId: 'sandbox', stream, expected: 'any', events: [event], addTraceIds: false };
      await window.riffle.call('append.send', append);
    }
    const relation = { by: 'trace', value: 't1' };
    const tab = { kind: 'related', id: 'saved', title: 'Trace', connectionId: 'sandbox', relation };
    await window.riffle.call('workspace.saveTabs', { tabs: [tab], activeTabId: tab.id });
  }, EVENTS);
  await page.reload();

  const rows = page.getByRole('table', { name: 'Causation tree' }).locator('tr[aria-rowindex]');
  const inspector = page.getByRole('complementary', { name: 'Inspector' });
  await button('Load related events').click();
  await rows.getByText('Billed').click();
  await expect(inspector).toContainText('9007199254740993');
  await page.keyboard.press('ControlOrMeta+I');
  await expect(inspector).toBeHidden();
  await page.keyboard.press('ControlOrMeta+I');
  await button('Follow correlation').click();
  await expect(rows).toHaveText([/QuoteAccepted/, /Billed.*\+\d/, /Billedfollowed/, /MailSentcause not found/]);
  await expect(page.getByRole('region', { name: 'Coverage' })).toContainText('4 events of 3 streamsin the whole');
  await riffle.exportTo(join(folder, 'related.csv'));
  await expect(riffle.message('Exported 4 events')).toBeVisible();
  expect(await readFile(join(folder, 'related.csv'), 'utf8')).toContain(`,${STREAM},0,Billed,`);
  await inspector.getByRole('radio', { name: 'Changes' }).click();
  await expect(inspector.getByRole('region', { name: 'Data', exact: true })).toContainText(
    'cents90071992547409929007199254740993',
  );

  await button('Open in its stream').click();
  await button('Stream metadata').click();
  await page.getByLabel('Max count').fill('1');
  await page.evaluate(
    (stream) => window.riffle.call('stream.setMetadata', { connectionId: 'sandbox', stream, json: '{"rate":1.10}' }),
    STREAM,
  );
  await button('Review and save').click();
  await expect(riffle.message('Revision 0 is hidden at once.')).toBeVisible();
  await button('Save and hide events').click();
  await button('Add my changes to theirs').click();
  await expect(page.getByLabel('Metadata as JSON')).toHaveValue('{\n  "rate": 1.10,\n  "$maxCount": 1\n}');
  await button('Review and save').click();
  await button('Save and hide events').click();
  await expect(riffle.message('Metadata revision 1')).toBeVisible();

  await button('Read again').click();
  await expect(riffle.query.status).toContainText('Revisions before 1 are hidden');

  await button('Delete the stream…').click();
  await page.getByRole('radio', { name: /Tombstone/ }).check();
  await expect(button('Tombstone stream')).toBeDisabled();
  await page.getByLabel('Type its name to confirm').fill(STREAM);
  await button('Tombstone stream').click();
  await expect(page.getByRole('alertdialog')).toBeHidden();
  await expect(page.getByRole('tabpanel')).toContainText(/deleted|tombstone/i);
});
