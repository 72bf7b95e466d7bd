import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { commandFor } from '../../scripts/electron/command.ts';
import { packageApp } from '../../scripts/package/app.ts';
import { expect, test } from '../fixtures.ts';
import { runEachLanguage, withApp } from './running-app.ts';
import { answerSaveDialog, CAN_ANSWER_DIALOGS, leaveTheDesktop } from './save-dialog.ts';

const NATIVE = /duckdb|detect-libc|crc32|lz4|snappy/;
const FUSES = {
  RunAsNode: '0',
  EnableNodeOptionsEnvironmentVariable: '0',
  EnableNodeCliInspectArguments: '0',
  EnableEmbeddedAsarIntegrityValidation: '1',
  OnlyLoadAppFromAsar: '1',
  GrantFileProtocolExtraPrivileges: '0',
};

test('the packaged app, away from the checkout, runs a query, takes a snapshot and exports', async ({ folder }) => {
  test.slow();
  const { executable, resources } = await test.step('package it', () => packageApp(join(folder, 'Program Files é')));

  await test.step('it holds the bundles, the native packages and their notices', async () => {
    const paths = listPackage(join(resources, 'app.asar'), { isPack: false }).map((path) => path.replaceAll('\\', '/'));
    const others = paths.filter((path) => /\.\w+$/.test(path) && !/^\/dist\/(app|renderer)\/\w/.test(path));
    expect(others.filter((path) => !NATIVE.test(path))).toEqual(['/package.json', '/packaging/window-icon.png']);
    expect((await readdir(resources)).filter((name) => name.endsWith('.asar'))).toEqual(['app.asar']);
    expect(await readFile(join(resources, 'licenses/app.md'), 'utf8')).toContain('## kafkajs');
    expect(await readFile(join(resources, 'licenses/window.md'), 'utf8')).toContain('SIL OPEN FONT LICENSE');
  });

  await test.step('it has the language files that let it follow a locale', async () => {
    const names = await readdir(join(resources, process.platform === 'darwin' ? '.' : '../locales'));
    expect(names.filter((name) => name.startsWith('de.'))).toHaveLength(1);
  });

  await test.step('its fuses are set', async () => {
    const wire = await getCurrentFuseWire(executable);
    const found = Object.keys(FUSES).map((name) => [name, String.fromCharCode(wire[FuseV1Options[name]])]);
    expect(Object.fromEntries(found)).toEqual(FUSES);
  });

  if (CAN_ANSWER_DIALOGS) await leaveTheDesktop();
  const { args, env } = await commandFor(executable);
  await withApp(executable, args, { cwd: folder, env }, async (app) => {
    await test.step('run each language', () => runEachLanguage(app));
    test.skip(!CAN_ANSWER_DIALOGS, 'The export needs a way to answer the save dialog.');
    const path = join(folder, 'regions.csv');
    await app.query.button('Export…').click();
    await app.page.getByRole('dialog', { name: 'Export' }).getByRole('button', { name: 'Export', exact: true }).click();
    await test.step('answer the save dialog', () => answerSaveDialog('^Export', path));
    await expect(app.page.getByText(/^Exported 1 row/)).toBeVisible();
    expect(await readFile(path, 'utf8')).toBe('region,n\r\neu-west,9007199254740993\r\n');
  });
});
