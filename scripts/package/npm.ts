import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SetupError } from '../commands.ts';
import { ROOT } from '../root.mjs';

/**
 * Runs the npm that started this script, as a user in `cwd` would, and gives its output. By its script, as on Windows
 * `npm` is a batch file, whose arguments a shell would read.
 */
export async function npm(cwd: string, ...args: string[]): Promise<string> {
  const script = process.env.npm_execpath;
  if (!script) throw new SetupError('Start this script with `npm run`.');
  // npm hands the checkout's settings down to its scripts.
  const { npm_config_ignore_scripts: _, npm_config_local_prefix: __, ...env } = process.env;
  return (await promisify(execFile)(process.execPath, [script, ...args], { cwd, env })).stdout;
}

/** Packs what is built in `dist/` into a tarball in `output`, and gives its path. */
export async function packTarball(output: string): Promise<string> {
  const [{ filename }] = JSON.parse(await npm(ROOT, 'pack', '--json', '--pack-destination', output));
  return join(output, filename);
}
