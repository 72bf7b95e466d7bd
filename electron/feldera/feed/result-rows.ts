import { type Cell, cellText } from '../../../shared/cell.ts';
import { CHANGE_FIELD } from '../../../shared/feed.ts';
import type { Relation } from '../../../shared/feldera.ts';
import { freeName } from '../../../shared/wording.ts';
import { treeOf } from '../../files/json/changes.ts';
import { cellJson } from '../../formats/json-lines.ts';
import type { ResultSnapshot } from '../../runs/served-result.ts';
import { JsonNumber, type JsonObject, type JsonValue } from '../../serdes/json/tree.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import { Batcher, type TakeBatch } from './batches.ts';
import { RowWriter } from './row-writer.ts';

const UNIT = 'row';

function jsonOf(cell: Cell): JsonValue {
  if (typeof cell === 'number') return Number.isFinite(cell) ? new JsonNumber(cell) : String(cell);
  if (typeof cell !== 'object' || cell === null) return cell ?? null;
  if (cell.kind === 'bytes') return cellText(cell);
  return cell.kind === 'number' ? new JsonNumber(cell.text) : treeOf(Buffer.from(cell.text));
}

function momentOf(cell: Cell): JsonValue {
  return (typeof cell === 'number' && new Date(cell).toJSON()) || jsonOf(cell);
}

/** Hands over a result's rows, written for `table`. */
export async function readResultRows(
  { columns, rowCount, batches }: ResultSnapshot,
  table: Relation,
  take: TakeBatch,
  signal: AbortSignal,
): Promise<void> {
  const names: string[] = [];
  for (const { name } of columns) names.push(names.includes(name) ? freeName(name, names) : name);
  const writer = new RowWriter(table);
  const matches = writer.match(names, 'The result');
  const fields = names.map((name, index) => {
    const kind = table.columns[matches.indexOf(index)]?.type.kind;
    const isMoment = columns[index]!.role === 'time' && (kind === 'TIMESTAMP' || kind === 'DATE');
    const isLeftOut = kind === undefined && name !== CHANGE_FIELD;
    return { name, index, read: isLeftOut ? () => null : isMoment ? momentOf : jsonOf };
  });

  let offset = 0;
  const batcher = new Batcher(take, () => ({
    form: writer.form,
    unit: UNIT,
    notices: writer.notices,
    fraction: offset / Math.max(rowCount, 1),
  }));
  for await (const rows of batches) {
    signal.throwIfAborted();
    for (const { cells } of rows) {
      try {
        const row: JsonObject = new Map();
        // A field that the record lacks is left to the column's default.
        for (const { name, index, read } of fields) if (cells[index] !== undefined) row.set(name, read(cells[index]));
        batcher.add(writer.writeLine(row), offset);
      } catch (error) {
        if (!(error instanceof Undecodable)) throw error;
        const text = `[${cells.map(cellJson).join()}]`;
        batcher.refuse({ offset, position: `${UNIT} ${offset + 1}`, cause: error.cause, text });
      }
      offset++;
    }
    await batcher.flush();
  }
  await batcher.finish();
}
