import { spawnSync } from 'node:child_process';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '../fixtures.ts';

const DISK_MB = 48;
const NO_SPACE = 'no space left on device';

test('on a disk that is really full, each failure is named, and the work goes on once there is room', async ({
  open,
  folder,
}) => {
  const profile = join(folder, 'profile');
  await mkdir(profile);
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${DISK_MB}m`, 'tmpfs', profile]);
  test.skip(mounted.status !== 0, 'Making a small disk takes root on Linux.');
  try {
    const [filler, exported] = [join(profile, 'filler'), join(profile, 'out.csv')];
    const riffle = await open({ TMPDIR: profile });
    const { page, query, results } = riffle;
    await writeFile(exported, 'earlier');
    await query.run('SELECT region FROM orders LIMIT 2000;');
    await query.expectFigures('2,000 rows', 'Done');
    await expect(writeFile(filler, Buffer.alloc(DISK_MB * 2 ** 20))).rejects.toThrow(NO_SPACE);

    await riffle.exportTo(exported);
    await expect(riffle.message('The export failed')).toContainText(NO_SPACE);
    expect(await readFile(exported, 'utf8')).toBe('earlier');

    const text = `SELECT RPAD(region, 1000, 'x') FROM orders LIMIT 10000;`;
    await query.run(text);
    await expect(riffle.message('not saved')).toContainText(NO_SPACE);
    await expect(page.getByRole('tabpanel')).toContainText(`Could not keep more rows in ${profile}: ${NO_SPACE}`);
    await expect(results.grid.getByRole('gridcell').first()).toBeVisible();
    expect(JSON.parse(await readFile(join(profile, 'workspace.json'), 'utf8')).tabs[0].text).toContain('LIMIT 2000');

    await rm(filler);
    await query.expectFigures('10,000 rows', 'Done');
    const again = await open();
    await expect(again.query.editor).toHaveText(text);
    await again.quit();
    expect((await readdir(profile, { recursive: true })).filter((name) => /\.tmp-|\.partial/.test(name))).toEqual([]);
  } finally {
    spawnSync('umount', ['--lazy', profile]);
  }
});
