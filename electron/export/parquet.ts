import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { withDatabase } from '../duckdb/instance.ts';
import { quoteName, quotePath, quoteText } from '../duckdb/quoting.ts';
import { cellJson } from '../formats/json-lines.ts';
import type { ResultSnapshot } from '../runs/served-result.ts';
import { fileError } from '../system/file-error.ts';
import { temporaryFolder } from '../system/temporary-folder.ts';
import { withDistinctNames } from './distinct-names.ts';
import { ParquetColumn } from './parquet-column.ts';

/** JSON has no raw control character, so neither a tab nor a line break needs quotes. */
const STAGED = `delim = '\t', quote = '', escape = '', new_line = '\\n', header = false, auto_detect = false`;
/** A group is held in memory until it is written. */
const GROUP_BYTES = 64 * 1024 * 1024;
const GROUP_ROWS = 122_880;
const LEAST_LINE_BYTES = 2_000_000;
/** An escape, of which the group is half of a surrogate pair that has no other half. */
const ESCAPE = /\\(?:ud[89ab]\w\w\\ud[c-f]\w\w|(ud[89a-f]\w\w)|.)/gi;

/** UTF-8 has no spelling for half a character, and DuckDB refuses it. */
function wellFormed(json: string): string {
  return /\\ud/i.test(json) ? json.replace(ESCAPE, (whole, half) => (half ? '\\ufffd' : whole)) : json;
}

/** DuckDB's message, which may come wrapped in JSON, names the temporary file and then gives the system's words. */
function asSystemError(error: unknown): unknown {
  const [line = ''] = (error as Error).message.split('\n');
  const reason = /.*": ([^"]+)/.exec(line)?.[1] ?? line;
  const known = [...getSystemErrorMap()].find(([, [, words]]) => words === reason.toLowerCase());
  return known ? { errno: known[0], code: known[1][0] } : new Error(reason.replace(/\.$/, ''));
}

/** A column's type is known only after its last value, so the rows first go to a temporary file as JSON texts. */
export async function writeParquet(snapshot: ResultSnapshot, path: string, signal: AbortSignal): Promise<void> {
  const named = snapshot.columns.map((column, index) => ({ ...column, name: column.name || `column${index + 1}` }));
  const columns = withDistinctNames(named, (name) => name.toLowerCase());
  const typed = columns.map(({ name, type }, index) => ({ name, index, type: new ParquetColumn(type) }));
  let longest = 0;
  let size = 1;
  async function* staged(): AsyncGenerator<string> {
    for await (const rows of snapshot.batches) {
      let text = '';
      for (const { cells } of rows) {
        // A line of nulls alone must not be blank.
        let line = '0';
        for (const { index, type } of typed) {
          const cell = cells[index];
          line += '\t';
          if (cell === null || cell === undefined) continue;
          type.add(cell);
          line += cellJson(cell);
        }
        longest = Math.max(longest, line.length);
        text += `${line}\n`;
      }
      size += text.length;
      yield wellFormed(text);
    }
  }

  const folder = temporaryFolder();
  try {
    const stage = join(folder.path, 'rows');
    await writeFile(stage, staged(), { mode: 0o600 }).catch((error: unknown) => {
      throw fileError(`keep the rows in ${tmpdir()} for the export`, error);
    });
    const fields = ['lead', ...typed.map(({ index }) => `c${index}`)].map((name) => `'${name}': 'VARCHAR'`);
    // The table's name keeps a column that is called c1 from standing in for the field.
    const values = typed.map(({ name, index, type }) => `${type.expression(`t.c${index}`)} AS ${quoteName(name)}`);
    const lineBytes = Math.max(LEAST_LINE_BYTES, longest * 3 + 1);
    const groupRows = Math.min(GROUP_ROWS, Math.ceil((GROUP_BYTES / size) * snapshot.rowCount) || 1);
    const copy = `COPY (
      SELECT ${values.join()} FROM read_csv(${quotePath(stage)}, ${STAGED}, hive_partitioning = false,
        max_line_size = ${lineBytes}, buffer_size = ${lineBytes * 2}, columns = {${fields.join()}}) AS t
    ) TO ${quoteText(path)} (FORMAT parquet, ROW_GROUP_SIZE ${groupRows}, USE_TMP_FILE false)`;
    // One thread keeps the order with no rows held back, and leaves a core to a run that is still going.
    await withDatabase({ tempFolder: folder.path, threads: 1 }, (database) => database.run(copy, { signal })).catch(
      (error: unknown) => Promise.reject(asSystemError(error)),
    );
  } finally {
    folder.remove();
  }
}
