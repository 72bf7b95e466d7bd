import { type FileHandle, open } from 'node:fs/promises';
import type { FileFormat } from '../../shared/calls/export.ts';
import { assertNever } from '../../shared/errors.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import type { Row } from '../../shared/result.ts';
import { type CsvDialect, csvWriter, plainCsv } from '../formats/csv.ts';
import { excelCsv } from '../formats/excel-csv.ts';
import { jsonLinesWriter } from '../formats/json-lines.ts';
import type { ResultSnapshot } from '../runs/served-result.ts';
import { withDistinctNames } from './distinct-names.ts';
import { withTimestamps } from './timestamps.ts';

const PROGRESS_INTERVAL_MS = 100;
/** Without it, Excel reads UTF-8 in the system's old encoding. */
const BYTE_ORDER_MARK = '\ufeff';

export interface Exporting {
  readonly signal: AbortSignal;
  readonly onProgress: (rows: number) => void;
}

async function* reported(
  { rowCount, batches }: ResultSnapshot,
  { signal, onProgress }: Exporting,
): AsyncGenerator<readonly Row[]> {
  let written = 0;
  let reportedAt = performance.now();
  for await (const rows of batches) {
    signal.throwIfAborted();
    yield rows;
    written += rows.length;
    if (written === rowCount || performance.now() - reportedAt >= PROGRESS_INTERVAL_MS) {
      reportedAt = performance.now();
      onProgress(written);
    }
  }
}

async function* csvText({ columns, batches }: ResultSnapshot, dialect: CsvDialect, mark = ''): AsyncGenerator<string> {
  const { header, write } = csvWriter(columns, dialect);
  yield mark + header;
  for await (const rows of batches) yield write(rows);
}

async function* ndjsonText({ columns, batches }: ResultSnapshot): AsyncGenerator<Buffer> {
  const write = jsonLinesWriter(withDistinctNames(columns));
  for await (const rows of batches) yield write(rows);
}

/** Writes into a file that is already there, a batch at a time, and returns once the disk has all of it. */
export async function writeExport(
  snapshot: ResultSnapshot,
  format: FileFormat,
  path: string,
  exporting: Exporting,
): Promise<void> {
  if (format.kind === 'excel' && snapshot.rowCount > LIMITS.excelRows.max) {
    throw limitError('excelRows', 'The export', { hint: 'Filter the rows, or choose another format.' });
  }
  const counted = { ...snapshot, batches: reported(snapshot, exporting) };
  const rows = format.kind === 'excel' || format.timestamps ? withTimestamps(counted) : counted;
  const writeText = (pieces: AsyncIterable<string | Buffer>): Promise<void> =>
    withFile(path, async (file) => {
      for await (const piece of pieces) await file.writeFile(piece);
    });
  function write(): Promise<void> {
    switch (format.kind) {
      case 'csv':
        return writeText(csvText(rows, plainCsv(format.separator)));
      case 'excel':
        return writeText(csvText(rows, excelCsv(format.separator), BYTE_ORDER_MARK));
      case 'ndjson':
        return writeText(ndjsonText(rows));
      case 'parquet':
        return import('./parquet.ts').then(({ writeParquet }) => writeParquet(rows, path, exporting.signal));
      default:
        return assertNever(format);
    }
  }
  exporting.onProgress(0);
  await write();
  // Only now, as on Windows DuckDB cannot write a file that is open.
  await withFile(path, (file) => file.sync());
  exporting.signal.throwIfAborted();
}

async function withFile(path: string, use: (file: FileHandle) => Promise<void>): Promise<void> {
  const file = await open(path, 'r+');
  try {
    await use(file);
  } finally {
    await file.close();
  }
}
