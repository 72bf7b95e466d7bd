import type { Cell } from '../../../shared/cell.ts';
import type { TableChange } from '../../results/sink.ts';
import { valueId } from '../../results/value-id.ts';
import type { JsonSyntax } from '../../serdes/json/syntax.ts';
import type { ChangeTaker } from './chunks.ts';
import { valueEnd } from './json-walk.ts';
import type { RowReader } from './row-reader.ts';

/** V8 hashes a much longer string by its length alone. */
const LONGEST_TEXT = 4096;

/** One copy of a row, as it was inserted. */
interface Copy extends TableChange {
  readonly cells: readonly Cell[];
  readonly earlier: Copy | undefined;
}

function shortened(text: string): string {
  return text.length > LONGEST_TEXT ? String(valueId(text)) : text;
}

/**
 * A view has no key, and may hold a row many times. Each copy is a row of the table, whose key is its cells and, from the
 * second on, its number. Rows are known by their JSON, so most deletes need no decoding.
 */
export class Multiset implements ChangeTaker {
  private readonly reader: RowReader;
  private readonly onChanges: (changes: readonly TableChange[]) => void;
  private readonly onUnknownRow: () => void;
  private readonly latest = new Map<string, Copy>();
  private pending: TableChange[] = [];
  private inserts = 0;

  constructor(reader: RowReader, onChanges: (changes: readonly TableChange[]) => void, onUnknownRow: () => void) {
    this.reader = reader;
    this.onChanges = onChanges;
    this.onUnknownRow = onUnknownRow;
  }

  take(kind: 'insert' | 'delete', json: JsonSyntax, start: number): number {
    const { reader } = this;
    if (kind === 'insert') {
      const end = reader.read(json, start);
      this.insert(shortened(reader.text(start, end)), reader.cells);
      return end;
    }
    const end = valueEnd(json, start);
    const found =
      this.delete(json.bytes.toString('latin1', start, end)) ||
      this.delete(shortened(reader.text(start, reader.read(json, start))));
    if (!found) this.onUnknownRow();
    return end;
  }

  flush(): void {
    this.onChanges(this.pending);
    this.pending = [];
  }

  private insert(text: string, fresh: readonly Cell[]): void {
    const earlier = this.latest.get(text);
    const cells = earlier?.cells ?? fresh;
    const key = earlier ? [...cells, Number(earlier.key[cells.length] ?? 1) + 1] : cells;
    const copy: Copy = { id: this.inserts++, key, cells, earlier };
    this.latest.set(text, copy);
    this.pending.push(copy);
  }

  private delete(text: string): boolean {
    const copy = this.latest.get(text);
    if (!copy) return false;
    if (copy.earlier) this.latest.set(text, copy.earlier);
    else this.latest.delete(text);
    this.pending.push({ id: copy.id, key: copy.key, cells: null });
    return true;
  }
}
