import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RiffleError } from '../../shared/errors.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import { openDatabase, withDatabase } from '../duckdb/instance.ts';
import { quotePath } from '../duckdb/quoting.ts';
import { jsonLinesWriter } from '../formats/json-lines.ts';
import type { KnownColumn } from '../sources/source.ts';
import { fileError } from '../system/file-error.ts';
import { temporaryFolder } from '../system/temporary-folder.ts';
import type { Content } from './content.ts';
import { batchOfLines, type Opening, type Pass, type Records } from './records.ts';

/** DuckDB would read a wider decimal as a double. */
const MOST_DIGITS = 38;

async function* bounded({ chunks, input }: Content, { signal, progress }: Pass): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of chunks(signal, progress)) {
    size += chunk.length;
    if (size > LIMITS.spoolSize.max) throw limitError('spoolSize', input.label, { hint: 'Unpack it first.' });
    yield chunk;
  }
}

function selectAll(path: string): string {
  return `SELECT * FROM read_parquet(${quotePath(path)}, hive_partitioning = false)`;
}

function explain(error: unknown, path: string, label: string, signal: AbortSignal): RiffleError {
  signal.throwIfAborted();
  if (error instanceof RiffleError) return error;
  const [cause = ''] = String((error as Error).message)
    .replaceAll(path, label)
    .split('\n');
  return new RiffleError('CORRUPT_DATA', `${label} cannot be read as Parquet. ${cause}`, {
    hint: 'Check that it is a whole Parquet file.',
  });
}

function columnsOf(path: string, label: string, signal: AbortSignal): Promise<KnownColumn[]> {
  return withDatabase({}, async (database) => {
    const [wide] = await database.rows(
      `SELECT name FROM parquet_schema(${quotePath(path)}) WHERE precision > ${MOST_DIGITS}`,
      { signal },
    );
    if (wide) {
      throw new RiffleError('UNSUPPORTED', `${wide[0]} in ${label} is a decimal of more than ${MOST_DIGITS} digits.`, {
        hint: 'Write that column as text, so that no digit is lost.',
      });
    }
    const described = await database.rows(`DESCRIBE ${selectAll(path)}`, { signal });
    return described.map(([name, type]) => ({ name: String(name), type: String(type) }));
  });
}

/** Parquet is read from its end, so a pipe, a download or a gzip file is first copied to a private folder. */
async function pathOf(content: Content, opening: Opening): Promise<string> {
  const { path, label } = content.input;
  if (path !== undefined && !content.gzipped) return path;
  try {
    const folder = temporaryFolder();
    opening.defer(async () => folder.remove());
    const copy = join(folder.path, 'copy.parquet');
    await writeFile(copy, bounded(content, opening), { mode: 0o600 });
    return copy;
  } catch (error) {
    opening.signal.throwIfAborted();
    throw fileError(`copy ${label} to ${tmpdir()}`, error);
  }
}

export async function parquetRecords(content: Content, opening: Opening): Promise<Records> {
  const { label } = content.input;
  const path = await pathOf(content, opening);
  return {
    unit: 'row',
    columns: await columnsOf(path, label, opening.signal).catch((error: unknown) => {
      throw explain(error, path, label, opening.signal);
    }),
    async *batches({ signal, progress }) {
      const database = await openDatabase();
      try {
        const { columns, batches } = await database.query(selectAll(path), { signal, onProgress: progress });
        const write = jsonLinesWriter(columns);
        let next = 0;
        for await (const rows of batches) {
          yield batchOfLines(
            write(rows.map((cells) => ({ cells }))),
            rows.map(() => next++),
          );
        }
      } catch (error) {
        throw explain(error, path, label, signal);
      } finally {
        database.close();
      }
    },
  };
}
