import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { COMMAND_IDS, commandInfo } from '../../../shared/commands.ts';
import { SHORTCUT_GROUPS } from './shortcut-list.ts';

it.each(['Ctrl', 'Cmd'])('gives no two commands the same keys, with %s for Mod', (mod) => {
  const keys = COMMAND_IDS.flatMap((command) => commandInfo(command).keys?.replace('Mod', mod) ?? []);
  expect(keys.filter((each, index) => keys.indexOf(each) !== index)).toEqual([]);
});

it("has the sheet's list in the manual, where `npm run docs` writes it", async () => {
  const page = fileURLToPath(new URL('../../../docs/shortcuts.md', import.meta.url));
  const heading = '| Where | Keys | Action |';
  const [introduction] = readFileSync(page, 'utf8').split(heading);
  const rows = SHORTCUT_GROUPS.flatMap(({ name, shortcuts }) =>
    shortcuts.map(
      ({ label, keys }, index) => `| ${index ? '' : name} | ${keys.replaceAll('Mod', 'Ctrl')} | ${label} |\n`,
    ),
  );
  await expect(`${introduction}${heading}\n|---|---|---|\n${rows.join('')}`).toMatchFileSnapshot(page);
});
