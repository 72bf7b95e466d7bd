import type { Cell } from '../../shared/cell.ts';
import type { Column, Row } from '../../shared/result.ts';
import { JsonOutput, Literal } from '../serdes/json/output.ts';

/** Most text is like this, and testing for it is quicker than `JSON.stringify`. */
const NEEDS_NO_ESCAPE = /^[ !#-[\]-~]*$/;
const ROW_END = new Literal('}\n');
const EMPTY_ROW = new Literal('{}\n');
/** Node copies a longer text sooner than a loop does. */
const SHORT_TEXT = 64;

function writeCell(cell: Cell, output: JsonOutput): void {
  if (typeof cell === 'string' && cell.length <= SHORT_TEXT && output.quoted(cell)) return;
  if (Number.isSafeInteger(cell)) output.integer(cell as number);
  else if (typeof cell === 'string' || (typeof cell === 'object' && cell?.kind === 'json')) output.text(cellJson(cell));
  else output.ascii(cellJson(cell));
}

/** Returns a writer of one JSON object per row, with its fields in column order. */
export function jsonLinesWriter(columns: readonly Column[]): (rows: readonly Row[]) => Buffer {
  const fields = columns.map(({ name, discovered }, index) => {
    const label = `${JSON.stringify(name)}:`;
    const [opening, following] = [new Literal(`{${label}`), new Literal(`,${label}`)];
    return { index, opening, following, omitIfMissing: discovered === true };
  });
  const output = new JsonOutput();
  return (rows) => {
    output.length = 0;
    for (const { cells } of rows) {
      let opened = false;
      for (const { index, opening, following, omitIfMissing } of fields) {
        const cell = cells[index];
        if (cell === undefined && omitIfMissing) continue;
        output.literal(opened ? following : opening);
        writeCell(cell, output);
        opened = true;
      }
      output.literal(opened ? ROW_END : EMPTY_ROW);
    }
    return Buffer.from(output.bytes.subarray(0, output.length));
  };
}

export function cellJson(cell: Cell): string {
  if (typeof cell === 'string') return NEEDS_NO_ESCAPE.test(cell) ? `"${cell}"` : JSON.stringify(cell);
  if (typeof cell === 'number') return Number.isFinite(cell) ? String(cell) : `"${cell}"`;
  if (cell === null || cell === undefined) return 'null';
  if (typeof cell === 'boolean') return String(cell);
  return cell.kind === 'bytes' ? `{"$base64":"${Buffer.from(cell.hex, 'hex').toString('base64')}"}` : cell.text;
}
