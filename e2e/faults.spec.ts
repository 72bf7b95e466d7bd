import { execFileSync } from 'node:child_process';
import { appendFile, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './fixtures.ts';
import type { Riffle } from './pages/riffle.ts';
import { runsOf } from './soak/footprint.ts';
import { killAtRandom } from './soak/kills.ts';

test.skip(process.platform !== 'linux', "It finds and limits the app's processes by Linux's means.");

const EMPTY = {
  kind: 'query',
  connectionId: 'built-in-files',
  range: { from: { kind: 'start' }, to: { kind: 'live' } },
};

/** The system then refuses to write past that many bytes of any file, much as on a full disk. */
const limitFiles = (pid: number, bytes: number | 'unlimited') =>
  execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:unlimited`]);

async function crashPage({ app }: Riffle) {
  await app.evaluate(async ({ BrowserWindow }) => {
    const page = BrowserWindow.getAllWindows()[0].webContents;
    const loaded = new Promise((resolve) => page.once('did-finish-load', resolve));
    process.kill(page.getOSProcessId(), 'SIGKILL');
    await loaded;
  });
}

test('a run goes on while another runs out of memory, the disk fills and the window crashes', async ({
  open,
  folder,
}) => {
  const [log, workspace] = [join(folder, 'log.ndjson'), join(folder, 'profile', 'workspace.json')];
  await writeFile(log, '{"n":1}\n');
  await mkdir(join(folder, 'profile'));
  const tabs = ['Sound', 'Unlucky'].map((id) => ({ ...EMPTY, id, title: id, text: 'SELECT n FROM log;' }));
  await writeFile(
    workspace,
    JSON.stringify({ version: 1, connections: [], tabs, files: [{ name: 'log', path: log }] }),
  );
  let riffle = await open();
  let lines = 1;
  const show = (tab: string) => riffle.tabs.filter({ hasText: tab }).click();
  async function expectSoundRun() {
    await appendFile(log, `{"n":${++lines}}\n`);
    await show('Sound');
    await expect(riffle.results.cell(String(lines))).toBeVisible();
    await riffle.query.expectFigures(`${lines} rows`, 'Live');
    await show('Unlucky');
  }
  await riffle.query.button('Run').click();
  await riffle.query.expectFigures('1 row');
  await expectSoundRun();

  await test.step('a heap fills', async () => {
    await expect.poll(() => runsOf(riffle).length).toBe(2);
    // Filling the usual 4 GB would take too long.
    await riffle.app.evaluate(({ utilityProcess }) => {
      const { fork } = utilityProcess;
      const execArgv = ['--js-flags=--max-old-space-size=64'];
      utilityProcess.fork = (script, args, options) => fork(script, args, { ...options, execArgv });
    });
    await riffle.query.run('SELECT n FROM log LIMIT 1;');
    await expect(riffle.query.phase).toHaveText('Done');
    await riffle.query.run(
      `SELECT ARRAY_LENGTH(TRANSFORM(GENERATE_SERIES(1, 500), i => UCASE(RPAD('', 900000 + i + n, 'x')))) FROM log;`,
    );
    await expect(riffle.results.root.getByRole('alert')).toContainText("The query's process ran out of memory");
    await expectSoundRun();
  });

  await test.step('a result has no room', async () => {
    await riffle.query.run(`SELECT n, RPAD('', 300000, 'x') AS filler FROM log;`);
    await riffle.query.expectFigures(`${lines} rows`, 'Live');
    const spilling = runsOf(riffle).filter(({ open }) => open.some((path) => path.includes('.spool')));
    expect(spilling).toHaveLength(1);
    limitFiles(spilling[0].pid, 1000);
    await expectSoundRun();
    await expect(riffle.page.getByRole('tabpanel')).toContainText(/Could not keep more rows in .*: file too large/);
    await expectSoundRun();
    limitFiles(spilling[0].pid, 'unlimited');
    await riffle.query.expectFigures(`${lines} rows`, 'Live');
    expect((await riffle.results.rows()).map((row) => Number(row.at(-2)))).toEqual([1, 2, 3, 4, 5]);
  });

  const typed = `-- ${'unsaved '.repeat(20)}`.trim();
  await test.step('the workspace has no room', async () => {
    const earlier = await readFile(workspace, 'utf8');
    limitFiles(riffle.app.process().pid, 200);
    await riffle.query.write(typed);
    await expect(riffle.message('not saved')).toContainText('workspace.json: file too large');
    expect(JSON.parse(await readFile(workspace, 'utf8')).tabs).toEqual(JSON.parse(earlier).tabs);
    await expectSoundRun();
    limitFiles(riffle.app.process().pid, 'unlimited');
    await show('Sound');
    await show('Unlucky');
    await expect(riffle.message('not saved')).toBeHidden();
    expect(await readFile(workspace, 'utf8')).toContain(typed);
    expect((await readdir(join(folder, 'profile'), { recursive: true })).filter((name) => /\.tmp-/.test(name))).toEqual(
      [],
    );
  });

  await test.step('the window crashes', async () => {
    await riffle.sidebar.openTopic('example.movies');
    await expect(riffle.results.rowNumber('1')).toBeVisible();
    await crashPage(riffle);
    riffle = await riffle.afterCrash();
    await expect(riffle.message('The window was ended from outside')).toContainText('with their results');
    await expect(riffle.results.rowNumber('1')).toBeVisible();
    await show('Unlucky');
    await expect(riffle.query.editor).toHaveText(typed);
    await expectSoundRun();
    expect(riffle.pageErrors).toEqual([]);
  });

  await test.step('and again at once', async () => {
    // The system's dialogs cannot be driven, so a double chooses Reload.
    await riffle.app.evaluate(({ dialog }) => {
      dialog.showMessageBox = async (_, { message }) => {
        globalThis.asked = message;
        return { response: 0 };
      };
    });
    await crashPage(riffle);
    expect(await riffle.app.evaluate(() => globalThis.asked)).toMatch(/^The window was ended .* again/);
    riffle = await riffle.afterCrash();
    await expect(riffle.query.editor).toHaveText(typed);
    await expect.poll(() => runsOf(riffle).length).toBe(1);
  });
});

test('the workspace is whole after kills at random moments', ({ folder }) => killAtRandom(folder, 'default', 2, 1));
