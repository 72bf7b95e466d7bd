import { open } from 'node:fs/promises';
import { csvHeader, csvRows } from '../formats/csv.ts';
import type { ResultSnapshot } from './served-result.ts';

const PROGRESS_INTERVAL_MS = 100;

/** Writes into a file that is already there, a batch at a time, and returns once the disk has all of it. */
export async function writeCsv(
  { columns, rowCount, batches }: ResultSnapshot,
  path: string,
  signal: AbortSignal,
  onProgress: (rows: number) => void,
): Promise<void> {
  const file = await open(path, 'r+');
  try {
    let written = 0;
    let reportedAt = performance.now();
    onProgress(0);
    await file.writeFile(csvHeader(columns));
    for await (const rows of batches) {
      await file.writeFile(csvRows(rows, columns.length), { signal });
      written += rows.length;
      if (written === rowCount || performance.now() - reportedAt >= PROGRESS_INTERVAL_MS) {
        reportedAt = performance.now();
        onProgress(written);
      }
    }
    await file.sync();
    signal.throwIfAborted();
  } finally {
    await file.close();
  }
}
