import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../../system/testing/temp-folder.ts';

/** The path of a file that holds `content` for as long as the calling test lasts. */
export function saved(content: string | Buffer): string {
  const path = join(tempFolder(), 'file');
  writeFileSync(path, content);
  return path;
}
