import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachedFolder } from '../cache.ts';
import { run, SetupError, say } from '../commands.ts';

const [PYTHON, IN_VENV] = process.platform === 'win32' ? ['python', 'Scripts/python.exe'] : ['python3', 'bin/python'];
/** The last 3.x for which all of a set's pinned packages have wheels, where there is such a limit. */
const NEWEST_MINOR: Readonly<Record<string, number | undefined>> = { feldera: 13 };

function obstacle(name: string): string {
  const versions = NEWEST_MINOR[name] ? `3.10 to 3.${NEWEST_MINOR[name]}` : '3.10 or later';
  return `PATH has no ${PYTHON} of version ${versions} that can make a venv (on Debian, install python3-venv).`;
}

/** Which interpreter is on the PATH, if it will do. */
function interpreter(name: string): string | undefined {
  const fits = `(3, 10) <= sys.version_info[:2] <= (3, ${NEWEST_MINOR[name] ?? 99})`;
  // Debian's Python lacks ensurepip, and so cannot make a venv, until python3-venv is installed.
  const probe = `import ensurepip, sys; assert ${fits}; print(sys.executable, sys.version)`;
  const { status, stdout } = spawnSync(PYTHON, ['-c', probe], { encoding: 'utf8' });
  return status === 0 ? stdout : undefined;
}

/** Why the packages of `NAME.txt` cannot be run on this machine, if so. */
export function pythonObstacle(name: string): string | undefined {
  return interpreter(name) === undefined ? obstacle(name) : undefined;
}

/**
 * The Python of a venv that holds the packages pinned in `NAME.txt` beside this file. They are fetched the first time.
 * The venv is moved once it is complete, which breaks its launchers, so run a package's command with `-m`.
 */
export async function pythonWith(name: string): Promise<string> {
  const base = interpreter(name);
  if (base === undefined) throw new SetupError(obstacle(name));
  const pins = fileURLToPath(new URL(`${name}.txt`, import.meta.url));
  const digest = createHash('sha256').update(base).update(readFileSync(pins)).digest('hex');
  const venv = await cachedFolder(`python-${name}-${digest.slice(0, 12)}`, async (folder) => {
    say(`Fetching ${name} with pip. This happens once.`);
    await run(PYTHON, ['-m', 'venv', folder]);
    const options = ['--quiet', '--disable-pip-version-check', '--only-binary=:all:'];
    await run(join(folder, IN_VENV), ['-m', 'pip', 'install', ...options, '--requirement', pins]);
  });
  return join(venv, IN_VENV);
}
