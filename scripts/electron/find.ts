import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import checksums from 'electron/checksums.json' with { type: 'json' };
import electron from 'electron/package.json' with { type: 'json' };
import { cachedFolder } from '../cache.ts';
import { hasCommand, SetupError, say } from '../commands.ts';
import { CONDA_ELECTRON_VERSION, unpackFromConda } from './conda.ts';

const { version } = electron;

const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

/** The folder of Electron's release, which is downloaded the first time. */
export async function findElectronFolder(): Promise<string> {
  const name = `electron-${version}-${process.platform}-${process.arch}`;
  return resolve(process.env.ELECTRON_OVERRIDE_DIST_PATH || (await cachedFolder(name, obtain)));
}

export async function findElectron(): Promise<string> {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const folder = await findElectronFolder();
  const executable = join(folder, EXECUTABLES[process.platform] ?? 'electron');
  if (existsSync(executable)) return executable;
  const remedy = override ? 'Correct or unset ELECTRON_OVERRIDE_DIST_PATH.' : `Delete ${folder} to fetch it again.`;
  throw new SetupError(`There is no Electron at ${executable}. ${remedy}`);
}

async function obtain(folder: string, scratch: string): Promise<void> {
  say(`Downloading Electron ${version}. This happens once.`);
  const archive = await downloadRelease().catch((error: Error) => error);
  if (typeof archive === 'string') {
    const { default: unzip } = await import('extract-zip');
    return unzip(archive, { dir: folder });
  }

  const failure = `Electron's release could not be downloaded (${archive.message}).`;
  const condaHasIt = process.platform === 'linux' && process.arch === 'x64' && version === CONDA_ELECTRON_VERSION;
  if (!condaHasIt || !hasCommand('micromamba')) {
    throw new SetupError(
      `${failure} Check the connection, set ELECTRON_MIRROR, or unpack Electron ${version} yourself and name its ` +
        'folder in ELECTRON_OVERRIDE_DIST_PATH.',
    );
  }
  say(`${failure} Taking the same version from conda-forge.`);
  await unpackFromConda(folder, scratch);
}

async function downloadRelease(): Promise<string> {
  const { downloadArtifact } = await import('@electron/get');
  let shownTenths = 0;
  return downloadArtifact({
    version,
    artifactName: 'electron',
    checksums,
    downloadOptions: {
      quiet: true,
      timeout: { lookup: 10_000, connect: 10_000, secureConnect: 10_000, socket: 60_000 },
      getProgressCallback: async ({ percent }: { percent: number }): Promise<void> => {
        const tenths = Math.floor(percent * 10);
        if (tenths > 0 && tenths !== shownTenths) say(`  ${tenths * 10}%`);
        shownTenths = tenths;
      },
    },
  });
}
