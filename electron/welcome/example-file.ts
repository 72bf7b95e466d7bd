import { join } from 'node:path';
import { EXAMPLE_CSV, EXAMPLE_FILE } from '../../shared/examples.ts';
import type { FileSource } from '../../shared/files.ts';
import { fileError } from '../system/file-error.ts';
import { savePrivately } from '../system/save-whole.ts';

export const EXAMPLE_FILE_NAME = `${EXAMPLE_FILE}.csv`;

/** The app's own files may lie in an archive, which neither DuckDB nor the user can open. */
export async function writeExampleFile(userDataDir: string): Promise<FileSource> {
  const path = join(userDataDir, EXAMPLE_FILE_NAME);
  await savePrivately(path, EXAMPLE_CSV).catch((error: unknown) => {
    throw fileError(`write ${path}`, error);
  });
  return { name: EXAMPLE_FILE, path };
}
