import { buildIfStale } from '../build.ts';
import { ROOT } from '../root.mjs';
import { lacksDisplay, startVirtualDisplay } from './display.ts';
import { findElectron } from './find.ts';
import { prepareLinux } from './linux.ts';

export interface AppCommand {
  readonly executable: string;
  readonly args: readonly string[];
  readonly env: Record<string, string>;
}

/** Fetches, builds and starts all that the app needs, and gives the command that opens it. */
export async function prepareApp(): Promise<AppCommand> {
  const executable = await findElectron();
  const platformArgs = process.platform === 'linux' ? await prepareLinux(executable) : [];
  await buildIfStale('app', 'renderer');
  if (lacksDisplay()) await startVirtualDisplay();
  // Editors built on Electron set this in their terminals, and it would turn the app into plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env as Record<string, string>;
  return { executable, args: [ROOT, ...platformArgs], env };
}
