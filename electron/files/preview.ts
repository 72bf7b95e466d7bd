import { RiffleError } from '../../shared/errors.ts';
import type { FilePreview, FileSource } from '../../shared/files.ts';

/** It may load DuckDB, so it runs in a run's process and never in main. */
export async function previewFile(file: FileSource, signal: AbortSignal): Promise<FilePreview> {
  signal.throwIfAborted();
  throw new RiffleError('UNSUPPORTED', `${file.name} cannot be previewed yet.`);
}
