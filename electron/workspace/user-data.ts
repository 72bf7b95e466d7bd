import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where Electron would put it, worked out without Electron so that the CLI finds it too. */
export function defaultUserDataDir(): string {
  return join(settingsFolder(), 'Riffle');
}

function settingsFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  if (process.platform === 'win32') return process.env.APPDATA || join(homedir(), 'AppData', 'Roaming');
  return process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
}
