import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cell } from '../../../shared/cell.ts';
import { RiffleError } from '../../../shared/errors.ts';
import type { Column } from '../../../shared/result.ts';
import type { SqlType } from '../../../shared/types.ts';
import { cellJson } from '../../formats/json-lines.ts';
import type { ResultSnapshot } from '../../runs/served-result.ts';
import { ABSENT } from '../../sources/record-batch.ts';
import { SPAN } from './chunk.ts';
import { Chunker } from './chunker.ts';
import type { Manifest } from './manifest.ts';
import { Parts, totalOf } from './parts.ts';
import { uniqueNames } from './wanted.ts';

const TIMESTAMP: SqlType = { kind: 'TIMESTAMP' };

function asStored(cell: Cell, { role }: Column): Cell {
  return role === 'time' && typeof cell === 'number' ? (new Date(cell).toJSON() ?? cell) : cell;
}

/** Makes a snapshot of a result: a record for each row, and a field for each column. `onProgress` takes a fraction. */
export async function captureRows(
  { columns, rowCount, batches }: ResultSnapshot,
  folder: string,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Manifest> {
  const takenAt = Date.now();
  const names = columns.map(({ name }) => name).map(uniqueNames());
  const labels = names.map((name) => `${JSON.stringify(name)}:`);
  const parts = new Parts({
    folder,
    onFault(_chunk, _row, cause) {
      throw new RiffleError('INVALID_RECORD', `A row cannot be kept in a snapshot. ${cause}`);
    },
  });
  try {
    parts.expect(names);
    const chunker = new Chunker(parts);
    for await (const rows of batches) {
      for (const { cells } of rows) {
        chunker.makeRoom();
        const { output } = chunker;
        const start = output.length;
        const members = columns.flatMap((column, index) =>
          cells[index] === undefined ? [] : labels[index] + cellJson(asStored(cells[index], column)),
        );
        output.text(`{${members.join()}}`);
        chunker.span(SPAN.value, start, output.length);
        chunker.span(SPAN.key, ABSENT, ABSENT);
        chunker.span(SPAN.headers, ABSENT, ABSENT);
        chunker.endRow(0, chunker.rows, ABSENT);
      }
      onProgress(chunker.rows / Math.max(rowCount, 1));
      await nextTurn();
      signal.throwIfAborted();
    }
    chunker.end();
    const written = await parts.finish();
    const fields = columns.map(({ type, role }, index) => ({
      name: names[index]!,
      type: role === 'time' ? TIMESTAMP : type,
    }));
    return {
      ...written,
      folder,
      columns: names.map((name) => ({ name })),
      schemas: { key: [], value: [{ kind: 'STRUCT', fields }] },
      hasBinaryHeaders: false,
      problems: [],
      summary: {
        records: chunker.rows,
        undecodable: 0,
        bytes: totalOf(written.parts, 'bytes'),
        takenAt,
        covered: [],
      },
    };
  } catch (error) {
    await parts.discard();
    throw error;
  }
}
