import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { encodeEvent } from '../electron/events/append/encode.ts';
import { readSome } from '../electron/events/read-some.ts';
import { startCollectorDouble } from '../electron/tracing/testing/collector-double.ts';
import { startKurrentDouble } from './doubles/kurrent.ts';
import { expect, test } from './fixtures.ts';

const stream = 'order-7';
const data = '{ "total": 9007199254740993 }';
const { signal } = new AbortController();

test('a draft outlasts faults, a conflict and a lost answer, is stored once, and is traced', async ({
  open,
  folder,
}) => {
  const [server, collector] = await Promise.all([startKurrentDouble(), startCollectorDouble()]);
  const text = { format: 'text', text: '' } as const;
  const appendOther = () =>
    server.store.append(
      stream,
      [encodeEvent({ id: crypto.randomUUID(), type: 'Other', data: text, metadata: text })],
      'any',
      signal,
    );
  await appendOther();
  const connections = [{ kind: 'kurrent', id: 'local', name: 'Local', hosts: server.address }];
  const tabs = [{ kind: 'stream', id: 'tab', title: stream, connectionId: 'local', stream, start: { kind: 'end' } }];
  await mkdir(join(folder, 'profile'));
  await writeFile(
    join(folder, 'profile', 'workspace.json'),
    JSON.stringify({ version: 1, connections, tabs, activeTabId: 'tab' }),
  );
  try {
    const riffle = await open();
    const { page } = riffle;
    const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
    const field = (name: string) => page.getByRole('textbox', { name, exact: true });
    const dialog = page.getByRole('dialog', { name: 'Append events' });
    const activity = page.getByRole('region', { name: 'Activity' });

    await button('Activity').click();
    await expect(activity).toContainText('No spans yet');
    await button('OTLP export: Not exported').click();
    await field('OTLP/HTTP address').fill(collector.address);
    await button('Export spans').click();

    await button('Show the newest events').click();
    await expect(page.getByRole('tabpanel')).toContainText('Other');
    await button('Append…').click();
    await expect(field('Revision')).toHaveValue('0');
    await field('Type').fill('Paid');
    await field('Data').fill('{ "é": 1; }');
    await expect(dialog.locator('mark')).toHaveText(';');
    await expect(button('Append')).toBeDisabled();
    await button('Allow writes').click();
    await button('Append').click();
    await expect(field('Data')).toBeFocused();
    await field('Data').fill(data);
    await dialog.getByRole('checkbox', { name: 'Add trace ids' }).check();
    await page.keyboard.press('Escape');
    await button('Append…').click();

    await appendOther();
    await button('Append').click();
    await expect(dialog).toContainText('Expected revision 0, but the stream is at revision 1.');
    await dialog.getByRole('combobox', { name: 'Expected state' }).selectOption('any');
    server.misbehave({ kind: 'loseAnswer' }, 1);
    await button('Append').click();
    await expect(dialog).toContainText('Append again to retry');
    await button('Append').click();
    await expect(dialog).toContainText(`Already in ${stream} at revision 2, position`);
    const stored = await readSome(server.store, { stream, from: 2n, count: 9, resolveLinks: false }, signal);
    expect(stored.map(({ event }) => String(Buffer.from(event.data)))).toEqual([data]);

    await field('Type').fill('Shipped');
    await button('Append').click();
    await expect(dialog).toContainText(`Appended to ${stream} at revision 3`);
    await button('Subscribe from here').click();
    await expect(activity).toContainText('catch-up: caught up');
    await button('Append…').click();
    await field('Type').fill('Delivered');
    await field('Data').fill('{}');
    await dialog.getByRole('checkbox', { name: 'Add trace ids' }).check();
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(dialog).toContainText('at revision 4');
    await page.keyboard.press('Escape');

    // The receipt was made in the run's process, and its parent in main.
    const delivered = () =>
      collector.spans().filter((span) => span.attributes['db.kurrentdb.event.type'] === 'Delivered');
    await expect.poll(delivered).toHaveLength(2);
    const { traceId, spanId } = delivered().find(({ name }) => name === 'streams.append');
    expect(delivered().find(({ name }) => name === 'streams.subscribe')).toMatchObject({
      traceId,
      parentSpanId: spanId,
    });
    await activity.getByRole('cell', { name: 'catch-up: received' }).click();
    await expect(activity.getByRole('complementary')).toContainText(spanId);
    await activity.getByRole('searchbox').fill('conflict');
    await expect(activity.getByRole('table')).toHaveAttribute('aria-rowcount', '2');
    await button(traceId).click();
    await expect(riffle.frontTab).toContainText(`Trace ${traceId.slice(0, 8)}`);
    await expect(page.getByRole('tabpanel')).toContainText('Delivered');
  } finally {
    await Promise.all([server.stop(), collector.stop()]);
  }
});
