import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { SetupError } from '../commands.ts';
import { requireCommand } from '../debian.ts';
import { temporaryFolder } from '../temporary.ts';

export function lacksDisplay(): boolean {
  return process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
}

/**
 * Starts an X server for as long as this process lives, and points this process's environment at it.
 * `xvfb-run` would do the same, but passes no signal on to its command.
 */
export async function startVirtualDisplay(): Promise<void> {
  await requireCommand('A machine with no display', 'Xvfb', ['xvfb']);
  const authority = join(temporaryFolder('display'), 'Xauthority');
  writeFileSync(authority, authorityEntry());

  const options = [
    '-displayfd',
    '1',
    '-auth',
    authority,
    '-nolisten',
    'tcp',
    '-noreset',
    '-screen',
    '0',
    '1920x1200x24',
  ];
  const server = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  process.once('exit', () => server.kill());
  for await (const number of createInterface(server.stdout)) {
    server.stdout.destroy();
    server.unref();
    Object.assign(process.env, { DISPLAY: `:${number}`, XAUTHORITY: authority });
    return;
  }
  throw new SetupError('Xvfb did not start. Run it by hand to see why, or name a display in DISPLAY.');
}

/** A secret that keeps other users off the display. `xauth` cannot write it, as the number is not yet known. */
function authorityEntry(): Buffer {
  const anyHostAndNumber = Buffer.from([0xff, 0xff, 0, 0, 0, 0]);
  const counted = (field: Buffer): Buffer => Buffer.concat([Buffer.from([0, field.length]), field]);
  return Buffer.concat([anyHostAndNumber, counted(Buffer.from('MIT-MAGIC-COOKIE-1')), counted(randomBytes(16))]);
}
