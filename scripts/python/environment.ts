import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachedFolder } from '../cache.ts';
import { run, SetupError, say } from '../commands.ts';

const [PYTHON, IN_VENV] = process.platform === 'win32' ? ['python', 'Scripts/python.exe'] : ['python3', 'bin/python'];
/** Debian's Python lacks ensurepip, and so cannot make a venv, until python3-venv is installed. */
const PROBE = 'import ensurepip, sys; assert sys.version_info >= (3, 10); print(sys.executable, sys.version)';
const OBSTACLE = `PATH has no ${PYTHON} of version 3.10 or later that can make a venv (on Debian, install python3-venv).`;

/** Which interpreter is on the PATH, if it will do. */
function interpreter(): string | undefined {
  const { status, stdout } = spawnSync(PYTHON, ['-c', PROBE], { encoding: 'utf8' });
  return status === 0 ? stdout : undefined;
}

/** Why no Python package can be run on this machine, if so. */
export function pythonObstacle(): string | undefined {
  return interpreter() === undefined ? OBSTACLE : undefined;
}

/**
 * The Python of a venv that holds the packages pinned in `NAME.txt` beside this file. They are fetched the first time.
 * The venv is moved once it is complete, which breaks its launchers, so run a package's command with `-m`.
 */
export async function pythonWith(name: string): Promise<string> {
  const base = interpreter();
  if (base === undefined) throw new SetupError(OBSTACLE);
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
