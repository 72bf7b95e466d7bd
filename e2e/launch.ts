import { _electron, type ElectronApplication } from '@playwright/test';
import { isRoot } from '../scripts/commands.ts';
import { prepareApp } from '../scripts/electron/prepare.ts';

export interface LaunchOptions {
  readonly userDataDir: string;
  /** Added to the app's environment. */
  readonly env?: Readonly<Record<string, string>>;
}

/** Opens the real app as `npm start` does. The caller closes it. */
export async function launchRiffle({ userDataDir, env }: LaunchOptions): Promise<ElectronApplication> {
  const app = await prepareApp();
  return _electron.launch({
    executablePath: app.executable,
    args: [...app.args, `--user-data-dir=${userDataDir}`],
    env: { ...app.env, ...env },
    chromiumSandbox: !isRoot,
  });
}
