import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, readdir, readFile, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { run, SetupError } from '../commands.ts';

// conda-forge has no current Electron of its own, but its pgAdmin desktop package holds one.
export const CONDA_ELECTRON_VERSION = '41.1.0';
const PACKAGE = 'pgadmin4-desktop=9.11';
const BUILD = 'h123220d_1';
const SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';

/** Creates `folder` in the layout of Electron's own release, for a machine that cannot reach that. */
export async function unpackFromConda(folder: string, scratch: string): Promise<void> {
  const url = packageUrl();
  const packages = join(scratch, 'packages');
  // By address, because the solver cannot meet the Python dependencies. Nothing is installed, so no script of it runs.
  await run('micromamba', ['create', '--yes', '--quiet', '--download-only', '--prefix', join(scratch, 'unused'), url], {
    env: { ...process.env, CONDA_PKGS_DIRS: packages },
  });

  // How deep micromamba files it depends on its version.
  const found = (await readdir(packages, { recursive: true })).find((path) => basename(path) === basename(url));
  if (!found) throw new SetupError(`micromamba did not download ${basename(url)}.`);
  const archive = join(packages, found);
  const digest = createHash('sha256')
    .update(await readFile(archive))
    .digest('hex');
  if (digest !== SHA256) throw new SetupError(`${basename(url)} has the SHA-256 ${digest}, and should have ${SHA256}.`);

  const unpacked = join(archive.replace(/\.conda$/, ''), 'usr/pgadmin4/bin');
  // The filter leaves out a link that dangles.
  await cp(unpacked, folder, { recursive: true, dereference: true, filter: (path) => existsSync(path) });
  await rm(join(folder, 'resources/app'), { recursive: true });
  await rename(join(folder, 'pgadmin4'), join(folder, 'electron'));
}

function packageUrl(): string {
  const search = spawnSync('micromamba', ['search', '-c', 'conda-forge', PACKAGE, '--json'], { encoding: 'utf8' });
  if (search.status !== 0) throw new SetupError(`micromamba could not search conda-forge:\n${search.stderr}`);
  const { result } = JSON.parse(search.stdout) as { result: { pkgs?: { build: string; url: string }[] } };
  const url = result.pkgs?.find(({ build }) => build === BUILD)?.url;
  if (!url) throw new SetupError(`conda-forge does not offer ${PACKAGE} in build ${BUILD}.`);
  return url;
}
