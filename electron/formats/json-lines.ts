import type { Cell } from '../../shared/cell.ts';
import type { Column, Row } from '../../shared/result.ts';

/** Most text is like this, and testing for it is quicker than `JSON.stringify`. */
const NEEDS_NO_ESCAPE = /^[ !#-[\]-~]*$/;

/** Returns a writer of one JSON object per row, with its fields in column order. */
export function jsonLinesWriter(columns: readonly Column[]): (rows: readonly Row[]) => string {
  const fields = columns.map(({ name, discovered }, index) => {
    const label = `${JSON.stringify(name)}:`;
    return { index, opening: `{${label}`, following: `,${label}`, omitIfMissing: discovered === true };
  });
  return (rows) => {
    let text = '';
    for (const { cells } of rows) {
      let opened = false;
      for (const { index, opening, following, omitIfMissing } of fields) {
        const cell = cells[index];
        if (cell === undefined && omitIfMissing) continue;
        text += (opened ? following : opening) + cellJson(cell);
        opened = true;
      }
      text += opened ? '}\n' : '{}\n';
    }
    return text;
  };
}

export function cellJson(cell: Cell): string {
  if (typeof cell === 'string') return NEEDS_NO_ESCAPE.test(cell) ? `"${cell}"` : JSON.stringify(cell);
  if (typeof cell === 'number') return Number.isFinite(cell) ? String(cell) : `"${cell}"`;
  if (cell === null || cell === undefined) return 'null';
  if (typeof cell === 'boolean') return String(cell);
  return cell.kind === 'bytes' ? `{"$base64":"${Buffer.from(cell.hex, 'hex').toString('base64')}"}` : cell.text;
}
