import { execFileSync, spawnSync } from 'node:child_process';
import { hasCommand, isRoot, run, SetupError, say } from './commands.ts';

const hasApt = (): boolean => process.platform === 'linux' && hasCommand('apt-get');

export const canInstallPackages = (): boolean => isRoot && hasApt();

/** Installs those of Debian's `packages` that are missing. Where it may not, it fails with what the user should do. */
export async function installPackages(neededBy: string, packages: readonly string[]): Promise<void> {
  if (!hasApt()) {
    throw new SetupError(`${neededBy} needs what Debian calls ${packages.join(', ')}. Install that, then try again.`);
  }
  const installed = installedPackages();
  const missing = packages.filter((name) => !installed.has(name));
  if (missing.length === 0) return;
  if (!isRoot) {
    const command = `sudo apt-get install ${missing.map(currentName).join(' ')}`;
    throw new SetupError(`${neededBy} needs system packages. Run this, then try again:\n\n  ${command}\n`);
  }

  say(`Installing what ${neededBy} needs: ${missing.join(' ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const options = ['-qq', '-o', 'DPkg::Lock::Timeout=120'];
  await run('apt-get', [...options, 'update'], { env });
  await run('apt-get', [...options, 'install', '--no-install-recommends', ...missing.map(currentName)], { env });
}

/** Installs `packages` unless `command` is already on the PATH. */
export async function requireCommand(neededBy: string, command: string, packages = [command]): Promise<void> {
  if (!hasCommand(command)) await installPackages(neededBy, packages);
}

/** With the names that they also provide. */
function installedPackages(): Set<string> {
  const format = ['db:Status-Status', 'Package', 'Provides'].map((field) => `\${${field}}`).join(' ');
  const lines = execFileSync('dpkg-query', ['-W', '-f', `${format}\n`], { encoding: 'utf8', maxBuffer: Infinity });
  return new Set(lines.split('\n').flatMap((line) => (line.startsWith('installed ') ? line.split(/[ ,]+/) : [])));
}

/** Debian 13 and Ubuntu 24.04 renamed many libraries for 64-bit time. */
function currentName(name: string): string {
  return spawnSync('apt-cache', ['show', `${name}t64`]).status === 0 ? `${name}t64` : name;
}
