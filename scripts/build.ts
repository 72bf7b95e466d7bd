import { isFresh, outputFolder, sourceVersion, type Target } from './build/freshness.mjs';
import { publish, removeReplaced } from './build/publish.ts';
import { SetupError, say } from './commands.ts';

const SHIPPED: readonly Target[] = ['cli', 'app', 'renderer', 'launcher'];

/** Brings `dist/<target>` up to date for each target; with none, for all that Riffle ships. */
export async function buildIfStale(...targets: Target[]): Promise<void> {
  for (const target of targets.length > 0 ? targets : SHIPPED) {
    if (isFresh(target)) continue;
    if (process.stderr.isTTY) say(`Building dist/${target}…`);
    // Read first, so that a file edited during the build leaves it stale.
    const sources = sourceVersion(target);
    const { bundle } = await import('./build/bundle.ts');
    const files = await bundle(target).catch((error: Error) => {
      throw new SetupError(`Cannot build dist/${target}. ${error.message}`);
    });
    publish(outputFolder(target), files, sources);
  }
}

/** Leaves in `dist/` nothing of what Riffle ships but the present build. */
export async function buildToShip(): Promise<void> {
  await buildIfStale();
  for (const target of SHIPPED) removeReplaced(outputFolder(target));
}
