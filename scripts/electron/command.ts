import { runInForeground, say } from '../commands.ts';
import { lacksDisplay, startVirtualDisplay } from './display.ts';
import { findElectron } from './find.ts';
import { prepareLinux } from './linux.ts';

export interface AppCommand {
  readonly executable: string;
  readonly args: readonly string[];
  readonly env: Record<string, string>;
}

/** Sees to what Electron, or an app packaged from it, needs of this system, and gives the command that starts it. */
export async function commandFor(executable: string, ...args: string[]): Promise<AppCommand> {
  const platformArgs = process.platform === 'linux' ? await prepareLinux(executable) : [];
  if (lacksDisplay()) await startVirtualDisplay();
  // Editors built on Electron set this in their terminals, and it would turn the app into plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env as Record<string, string>;
  return { executable, args: [...args, ...platformArgs], env };
}

/** Runs the app that is built in `root` with this process's arguments, and gives its exit status. */
export async function openApp(root: string, cwd?: string): Promise<number> {
  if (lacksDisplay()) {
    say('There is no display, so Riffle runs unseen under Xvfb. To reach it, pass it --remote-debugging-port=9222');
  }
  const { executable, args, env } = await commandFor(await findElectron(), root);
  return runInForeground(executable, [...args, ...process.argv.slice(2)], { env, cwd });
}
