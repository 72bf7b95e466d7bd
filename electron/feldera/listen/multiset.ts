import type { Cell } from '../../../shared/cell.ts';
import type { TableChange } from '../../results/sink.ts';
import { valueId } from '../../results/value-id.ts';
import type { RowChange } from './chunks.ts';

/** V8 hashes a much longer string by its length alone. */
const LONGEST_ID = 4096;

/** Lengths keep one cell's text from passing for the next one's. */
function identityOf(cells: readonly Cell[]): string {
  let id = '';
  for (const cell of cells) {
    if (typeof cell === 'string') id += `t${cell.length}:${cell}`;
    else if (typeof cell !== 'object' || cell === null) id += `${cell},`;
    else if (cell.kind === 'number') id += `${cell.text},`;
    else id += cell.kind === 'json' ? `j${cell.text.length}:${cell.text}` : `x${cell.hex},`;
  }
  return id.length > LONGEST_ID ? String(valueId(id)) : id;
}

/** A view has no key, and may hold a row many times. Each copy is a row of the table, keyed by its cells and its number. */
export class Multiset {
  /** Deletions of rows that it did not hold. */
  unmatched = 0;
  private readonly copies = new Map<string, number>();

  apply(changes: readonly RowChange[]): TableChange[] {
    const { copies } = this;
    const applied: TableChange[] = [];
    for (const { kind, cells } of changes) {
      const row = identityOf(cells);
      const before = copies.get(row) ?? 0;
      const after = kind === 'insert' ? before + 1 : before - 1;
      if (after < 0) {
        this.unmatched++;
        continue;
      }
      if (after === 0) copies.delete(row);
      else copies.set(row, after);
      const copy = Math.min(before, after);
      applied.push({
        id: copy === 0 ? row : `*${copy}*${row}`,
        key: [...cells, copy],
        cells: kind === 'insert' ? cells : null,
      });
    }
    return applied;
  }
}
