import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { Dice } from '../../electron/sandbox/dice.ts';
import { inspectWorkspace } from '../../electron/workspace/workspace-file.ts';
import { prepareApp } from '../../scripts/electron/prepare.ts';
import { EVERYTHING } from '../../shared/range.ts';
import { Riffle } from '../pages/riffle.ts';
import { isAlive, processTree } from './processes.ts';

const query = (id: string, text: string) => ({ id, title: id, connectionId: 'sandbox', text, range: EVERYTHING });

const UNTOUCHED = {
  connections: [{ kind: 'kafka', id: 'k', name: 'Kept', bootstrap: '127.0.0.1:9' }],
  // They make a save long enough for kills to fall within it.
  savedQueries: ['a', 'b', 'c'].map((id) => query(id, `-- ${id.repeat(300_000)}`)),
};

/** Every fifth kill falls in the app's start, and the others while it runs a query and saves what is typed. */
export async function killAtRandom(folder: string, kind: 'default' | 'named', kills: number, seed: number) {
  const profile = join(folder, 'profile');
  const path = kind === 'named' ? join(folder, 'team.riffle') : join(profile, 'workspace.json');
  const tabs = [query('typed', '--'), query('live', 'SELECT * FROM orders;')].map((tab) => ({ kind: 'query', ...tab }));
  await mkdir(profile);
  await writeFile(path, JSON.stringify({ version: 1, tabs, ...UNTOUCHED }));
  if (kind === 'named') {
    await writeFile(join(profile, 'known-workspaces.json'), JSON.stringify({ last: path, recent: [path], notes: {} }));
  }
  const unfinished = async () => (await readdir(folder, { recursive: true })).filter((name) => /\.tmp-/.test(name));
  let [saved, typed, withinSave] = ['--', '--', 0];

  async function kill(app: ChildProcess) {
    const family = processTree(app.pid);
    app.kill('SIGKILL');
    await once(app, 'exit');
    await expect.poll(() => family.filter(({ pid }) => isAlive(pid)), 'no process outlives the app').toEqual([]);
  }

  async function openWhole() {
    const riffle = await Riffle.open(profile);
    await riffle.tabs.filter({ hasText: 'typed' }).click();
    await expect(riffle.query.editor).toHaveText(saved);
    await expect(riffle.page.getByRole('alert')).toHaveCount(0);
    return riffle;
  }

  async function killWhileStarting(share: number) {
    const { executable, args, env } = await prepareApp();
    const app = spawn(executable, [...args, `--user-data-dir=${profile}`], { env, stdio: 'ignore' });
    await sleep(2000 * share);
    await kill(app);
  }

  async function killWhileTyping(share: number) {
    const { app, page, query, tabs } = await openWhole();
    const child = app.process();
    await tabs.filter({ hasText: 'live' }).click();
    await query.button('Run').click();
    await tabs.filter({ hasText: 'typed' }).click();
    await query.editor.press('ControlOrMeta+End');
    typed = saved;
    const type = async () => {
      const letter = String.fromCharCode(97 + (typed.length % 26));
      typed += letter;
      await page.keyboard.insertText(letter);
    };
    await type();
    await expect.poll(() => readFile(path, 'utf8'), { intervals: [20] }).toContain(typed);
    saved = typed;
    const typing = (async () => {
      for (;;) await Promise.all([type(), sleep(10)]);
    })().catch(() => {});
    await sleep(400 * share);
    await kill(child);
    await typing;
  }

  const dice = new Dice(seed);
  for (let index = 0; index < kills; index++) {
    await (index % 5 === 1 ? killWhileStarting : killWhileTyping)(dice.fraction());
    const file = await inspectWorkspace(path);
    expect(file).toMatchObject({ kind: 'sound', workspace: UNTOUCHED });
    const { text } = file.workspace.tabs[0];
    expect([text.slice(0, saved.length), typed.slice(0, text.length)]).toEqual([saved, text]);
    saved = text;
    if (index % 5 !== 1 && (await unfinished()).length > 0) withinSave++;
  }
  await (await openWhole()).quit();
  expect(await unfinished()).toEqual([]);
  return { withinSave };
}
