import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildToShip } from '../../scripts/build.ts';
import { npm, packTarball } from '../../scripts/package/npm.ts';
import { ROOT } from '../../scripts/root.mjs';
import { expect, test } from '../fixtures.ts';
import { runEachLanguage, withApp } from './running-app.ts';

const range = { from: { kind: 'newest', count: 100 }, to: { kind: 'live' } };
const WORKSPACE = {
  version: 1,
  connections: [],
  tabs: [{ kind: 'query', id: 'a', title: 'From the file', connectionId: 'sandbox', text: '', range }],
};

const SOURCES = {
  'the tarball': (folder) => buildToShip().then(() => packTarball(folder)),
  // What is committed, which npm clones and builds.
  'a git URL': async () => `git+${pathToFileURL(ROOT)}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installing ${name} gives a command that runs queries and opens a workspace`, async ({ folder }) => {
    await writeFile(join(folder, 'package.json'), '{}');
    await npm(folder, 'install', '--no-audit', '--no-fund', '--prefer-offline', await source(folder));
    expect(['tsx', 'vite', 'electron'].filter((tool) => existsSync(join(folder, 'node_modules', tool)))).toEqual([]);

    await writeFile(join(folder, 'ids.ndjson'), '{"id":9007199254740993}\n');
    for (const language of ['ksql', 'sql']) {
      const query = ['query', '--lang', language, '--file', 'ids=ids.ndjson', 'SELECT id FROM ids;'];
      expect(await npm(folder, 'exec', '--no', '--', 'riffle', ...query)).toBe('{"id":9007199254740993}\n');
    }

    await writeFile(join(folder, 'team.riffle'), JSON.stringify(WORKSPACE));
    const command = join(folder, 'node_modules/riffle/bin/riffle.mjs');
    await withApp(process.execPath, [command, 'team.riffle'], { cwd: folder }, async (app) => {
      await expect(app.page.getByRole('tab', { name: 'From the file' })).toBeVisible();
      await runEachLanguage(app);
    });
  });
}
