import { Readable } from 'node:stream';
import { writeFile } from './atomically.ts';
import { LOCKED_FILE_PATIENCE_MS } from './locked-file.ts';

/** Replaces the file whole or not at all. Without `mode`, it keeps its permissions. */
export function saveWhole(path: string, text: string, mode?: number): Promise<void> {
  // Given a string, atomically takes the short write of a full disk for success. A stream notices.
  return writeFile(path, Readable.from([text]), { mode, timeout: LOCKED_FILE_PATIENCE_MS });
}

/** For its owner alone to read. */
export function savePrivately(path: string, text: string): Promise<void> {
  return saveWhole(path, text, 0o600);
}
