import { randomUUID } from 'node:crypto';
import { realpath, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import stubborn from 'stubborn-fs';
import { RiffleError } from '../../shared/errors.ts';
import { fileError } from './file-error.ts';
import { LOCKED_FILE_PATIENCE_MS } from './locked-file.ts';

/**
 * Has `fill` write a temporary sibling, which takes the place of `path` unless `fill` fails or gives `undefined`.
 * Main does this, so that there is someone left to tidy up when the process that fills the file is killed.
 */
export async function replaceFile<Value>(
  path: string,
  fill: (temporaryPath: string) => Promise<Value | undefined>,
): Promise<Value | undefined> {
  try {
    const earlier = await stat(path).catch(() => undefined);
    if (earlier && !earlier.isFile()) {
      throw new RiffleError('FILE', `${path} is not an ordinary file.`, { hint: 'Choose another name.' });
    }
    // A link stays a link, and a private file stays private.
    const target = earlier ? await realpath(path) : path;
    const temporaryPath = join(dirname(target), `.riffle-${randomUUID()}.partial`);
    await writeFile(temporaryPath, '', { flag: 'wx', mode: earlier?.mode });
    try {
      const outcome = await fill(temporaryPath);
      if (outcome !== undefined)
        await stubborn.retry.rename({ timeout: LOCKED_FILE_PATIENCE_MS })(temporaryPath, target);
      return outcome;
    } finally {
      await rm(temporaryPath, { force: true });
    }
  } catch (error) {
    throw fileError(`save ${path}`, error);
  }
}
