import { readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { Command } from 'commander';
import { Platform } from 'electron-builder';
import { parse } from 'yaml';
import { runScript, say } from '../commands.ts';
import { ROOT } from '../root.mjs';
import { buildTarget, type PackagedApp, packageApp } from './app.ts';
import { packTarball } from './npm.ts';

const RELEASE = join(ROOT, 'release');
const SYSTEMS = { mac: 'macOS', win: 'Windows', linux: 'Linux' };

const { dir } = new Command('npm run package --')
  .description('Builds in release/ the app, the npm tarball, and those installers that this machine can make.')
  .option('--dir', 'make no installers')
  .parse()
  .opts<{ dir?: boolean }>();

await runScript(async () => {
  rmSync(RELEASE, { recursive: true, force: true });
  const app = await packageApp(RELEASE);
  const outcomes = [built(app.executable), built(await packTarball(RELEASE))];

  const config = parse(readFileSync(join(ROOT, 'electron-builder.yml'), 'utf8')) as Record<
    string,
    { target: string[] }
  >;
  for (const [system, name] of Object.entries(SYSTEMS)) {
    const targets = config[system]?.target ?? [];
    if (system !== Platform.current().buildConfigurationKey) {
      outcomes.push(skipped(`${name} (${targets.join(', ')})`, `npm installs its native packages only on ${name}.`));
    } else if (!dir) {
      for (const target of targets) outcomes.push(...(await makeInstaller(target, app)));
    }
  }
  say(`\n${outcomes.join('\n')}`);
  return 0;
});

/** Each kind needs tools of its own, which electron-builder downloads, so one that fails must not stop the rest. */
async function makeInstaller(target: string, app: PackagedApp): Promise<string[]> {
  try {
    return (await buildTarget(target, {}, app)).map(built);
  } catch (error) {
    const [cause] = stripVTControlCharacters((error as Error).message).split('\n');
    return [skipped(target, `electron-builder could not make it here. ${cause}`)];
  }
}

function built(path: string): string {
  return `Built    ${relative(ROOT, path)}`;
}

function skipped(what: string, why: string): string {
  return `Skipped  ${what}: ${why}`;
}
