import { isFresh, outputFolder, sourceVersion, type Target } from './build/freshness.mjs';
import { publish } from './build/publish.ts';
import { SetupError, say } from './commands.ts';

/** Brings `dist/<target>` up to date for each target; with none, for all that Riffle ships. */
export async function buildIfStale(...targets: Target[]): Promise<void> {
  for (const target of targets.length > 0 ? targets : (['cli', 'app', 'renderer'] as const)) {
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
