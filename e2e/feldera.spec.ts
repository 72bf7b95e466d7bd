import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { startFelderaDouble } from './doubles/feldera.ts';
import { expect, test } from './fixtures.ts';

const EXAMPLES = resolve('examples', 'feldera');

test('writes a Feldera program, runs it on students and grades, and keeps it through a crash', async ({
  riffle,
  folder,
}) => {
  const server = await startFelderaDouble();
  try {
    const program = await readFile(join(EXAMPLES, 'average-grades.sql'), 'utf8');
    const { page, sidebar, query, results } = riffle;
    const { dialog } = sidebar;
    const panel = page.getByRole('tabpanel');
    const editor = panel.getByRole('textbox', { name: 'Program' });
    const asked = page.getByRole('alertdialog');
    const saved = (): Promise<string> => readFile(join(folder, 'profile', 'workspace.json'), 'utf8');

    await sidebar.describeServer('School', server.url, 'Feldera');
    await dialog.getByRole('radio', { name: 'API key' }).click();
    await dialog.getByLabel('API key', { exact: true }).fill(server.apiKey);
    await sidebar.testConnection();
    await expect(riffle.message(/Connected: Feldera/)).toBeVisible();
    await sidebar.saveConnection();
    expect(await saved()).not.toContain(server.apiKey);

    await sidebar.item('New pipeline').dblclick();
    await editor.fill(program.replace('+ maths', '+ mahts'));
    await query.button('Create…').click();
    await dialog.getByRole('textbox', { name: 'Name' }).fill('marks');
    await expect(dialog.getByRole('button', { name: 'Create' })).toBeDisabled();
    await dialog.getByRole('button', { name: 'Allow writes' }).click();
    await dialog.getByRole('button', { name: 'Create' }).click();
    await expect(editor.locator('.cm-lintRange-error')).toHaveText(['mahts']);

    await panel.getByRole('listitem').filter({ hasText: 'mahts' }).getByRole('button').click();
    await page.keyboard.insertText('maths');
    await server.define('marks', 'CREATE TABLE theirs (id INT);');
    await query.button('Update').click();
    await expect(asked).toContainText('CREATE TABLE theirs');
    await asked.getByRole('button', { name: 'Replace' }).click();
    await expect(panel).toContainText('Compiled: 2 tables, 1 view.');
    await query.button('Start').click();

    await sidebar.item('marks').press('ArrowRight');
    for (const table of ['students', 'grades']) {
      await expect(query.button('Feed…')).toBeEnabled();
      await riffle.choosePath(join(EXAMPLES, `${table}.csv`));
      await sidebar.choose(table, 'Feed…');
      await dialog.getByRole('button', { name: 'Choose a file…' }).click();
      await dialog.getByRole('button', { name: 'Feed', exact: true }).click();
      await dialog.getByRole('button', { name: 'Done' }).click();
    }
    await expect(panel.getByRole('definition').first()).toHaveText('10');

    await sidebar.item('averages').dblclick();
    const averages = async (): Promise<string[]> =>
      (await results.rows()).map(([name, average]) => `${name} ${Number(average)}`);
    await expect
      .poll(averages)
      .toEqual(['Student B 91', 'Student D 85', 'Student E 78', 'Student A 71', 'Student C 60']);

    await panel.getByRole('radio', { name: 'Changes' }).click();
    await expect(riffle.frontTab).toHaveText('averages changes');
    await expect(results.cell('insert')).toHaveCount(5);
    await panel.getByRole('radio', { name: 'Table' }).click();
    await expect(riffle.tabs).toHaveText(['Failed payments', 'Get started', 'marks', 'averages', 'averages changes']);
    await expect(riffle.frontTab).toHaveText('averages');

    server.crash('marks', 'The disk is full.');
    await expect(sidebar.root.getByText('Failed', { exact: true })).toBeVisible();
    await expect(riffle.message('The disk is full.')).toBeVisible();
    expect(await averages()).toHaveLength(5);
    await sidebar.item('marks').dblclick();
    await expect(panel.getByRole('alert')).toContainText('The disk is full.');
    await sidebar.choose('marks', 'Delete…');
    await asked.getByRole('textbox').fill('marks');
    await asked.getByRole('button', { name: 'Delete' }).click();
    await expect(panel).toContainText('marks is no longer on the server');
    expect(server.pipelines).toEqual([]);
    await expect
      .poll(async () => JSON.parse(await saved()).tabs)
      .toContainEqual(expect.objectContaining({ text: program }));
  } finally {
    await server.stop();
  }
});
