import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type Configuration, Platform } from 'electron-builder';
import { buildToShip } from '../build.ts';
import { findElectronFolder } from '../electron/find.ts';
import { ROOT } from '../root.mjs';

export interface PackagedApp {
  /** What installers are made from. */
  readonly folder: string;
  readonly executable: string;
  readonly resources: string;
}

/** Builds the app for this system and processor, ready to run, in a folder of `output`. */
export async function packageApp(output: string): Promise<PackagedApp> {
  await buildToShip();
  let appOutDir = '';
  await buildTarget('dir', {
    directories: { output },
    electronDist: await findElectronFolder(),
    async afterPack(context) {
      appOutDir = context.appOutDir;
      // Electron's demonstration, which electron-builder removes only from a release that it has fetched itself.
      await rm(join(layoutOf(appOutDir).resources, 'default_app.asar'), { force: true });
    },
  });
  return layoutOf(appOutDir);
}

/** Builds one of electron-builder's targets by electron-builder.yml and `config`, and gives the files that it made. */
export function buildTarget(target: string, config: Configuration, app?: PackagedApp): Promise<string[]> {
  const targets = Platform.current().createTarget(target);
  return build({ projectDir: ROOT, targets, config, prepackaged: app?.folder, publish: 'never' });
}

function layoutOf(appOutDir: string): PackagedApp {
  if (process.platform === 'darwin') {
    const folder = join(appOutDir, 'Riffle.app');
    return { folder, executable: join(folder, 'Contents/MacOS/Riffle'), resources: join(folder, 'Contents/Resources') };
  }
  const executable = join(appOutDir, process.platform === 'win32' ? 'Riffle.exe' : 'riffle-desktop');
  return { folder: appOutDir, executable, resources: join(appOutDir, 'resources') };
}
