import { startMetadataDouble } from './doubles/metadata.ts';
import { expect, test } from './fixtures.ts';

const nameOf = (n: number) => `${n % 2 ? 'us' : 'eu'}.orders.${String(n).padStart(4, '0')}`;

test('find one of 10,000 topics with the keyboard', async ({ riffle }) => {
  const { page, sidebar } = riffle;
  const broker = await startMetadataDouble(
    Array.from({ length: 10_000 }, (_, n) => ({ name: nameOf(n), forbidden: n === 2 })),
  );
  try {
    await sidebar.connect(broker.address);
    await expect(sidebar.item(nameOf(4))).toBeVisible();
  } finally {
    broker.close();
  }
  await expect(sidebar.root.getByRole('img', { name: nameOf(2) })).toBeVisible();
  expect(await sidebar.root.getByRole('treeitem').count()).toBeLessThan(100);

  const press = async (key: string, focused: string) => {
    await page.keyboard.press(key);
    await expect(sidebar.item(focused)).toBeFocused();
    await expect(sidebar.item(focused)).toBeInViewport();
  };
  await sidebar.item(nameOf(0)).click();
  await press('End', nameOf(9999));
  await press('ArrowUp', nameOf(9997));
  await sidebar.root.getByRole('tree').evaluate((tree) => tree.scrollTo({ top: 0 }));
  await expect(sidebar.item('Sandbox')).toBeInViewport();
  await press('ArrowUp', nameOf(9995));
  await press('ArrowLeft', 'Local');
  await press('ArrowRight', 'Consumer groups');

  await page.keyboard.press('ControlOrMeta+P');
  await page.keyboard.type('777 EU');
  await press('Enter', nameOf(7770));
  await expect(sidebar.root.getByRole('treeitem')).toHaveText([
    'Sandbox',
    'No topic matches',
    'Local',
    ...[7770, 7772, 7774, 7776, 7778].map(nameOf),
  ]);
  await sidebar.item(nameOf(7774)).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Copy name' }).click();
  await expect.poll(() => riffle.clipboard()).toBe(nameOf(7774));
  await press('ArrowDown', nameOf(7776));
  await sidebar.choose(nameOf(7776), 'Delete…');
  await expect(page.getByRole('button', { name: 'Cancel' })).toBeVisible();
  await press('Escape', nameOf(7776));
});
