import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isRoot, SetupError } from '../commands.ts';
import { canInstallPackages, installPackages } from '../debian.ts';

const LIBRARIES = [
  'libgtk-3-0',
  'libnss3',
  'libasound2',
  'libgbm1',
  'libxss1',
  'libxtst6',
  'libnotify4',
  'libsecret-1-0',
  'fonts-dejavu-core',
];
const SETUID = 0o4000;

/** Sees to what Electron needs of a Linux system, and gives the arguments that it needs there. */
export async function prepareLinux(executable: string): Promise<string[]> {
  // Some of the packages are optional, so a user is sent to install them only when Electron could not load.
  if (canInstallPackages() || lacksLibraries(executable)) await installPackages('Electron', LIBRARIES);
  // Chromium refuses to use its sandbox as root. For everyone else it stays on.
  if (isRoot) return ['--no-sandbox'];
  checkSandbox(join(dirname(executable), 'chrome-sandbox'));
  return [];
}

function lacksLibraries(executable: string): boolean {
  return spawnSync('ldd', [executable], { encoding: 'utf8' }).stdout?.includes('=> not found') ?? false;
}

/** The sandbox needs user namespaces, which Ubuntu 24.04 and most containers deny, or else a setuid helper. */
function checkSandbox(helper: string): void {
  const deniesNamespaces = Boolean(spawnSync('unshare', ['--user', '--map-root-user', 'true']).status);
  const stats = statSync(helper, { throwIfNoEntry: false });
  if (!deniesNamespaces || (stats?.uid === 0 && stats.mode & SETUID)) return;
  const quoted = `'${helper.replaceAll("'", "'\\''")}'`;
  throw new SetupError(
    "This system denies user namespaces, so Chromium's sandbox needs its helper to belong to root. " +
      `Run this once, then try again:\n\n  sudo chown root:root ${quoted} && sudo chmod 4755 ${quoted}\n`,
  );
}
