import type { Cell } from '../../../shared/cell.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import type { Column, Row } from '../../../shared/result.ts';
import type { SqlType } from '../../../shared/types.ts';
import { openJson, readCell } from '../../serdes/json/tokens.ts';
import { eachMember, valueEnd } from './json-walk.ts';
import type { ListenContext } from './listen.ts';

type Kind = Extract<SqlType['kind'], 'NULL' | 'BOOLEAN' | 'STRING' | 'BIGINT' | 'DECIMAL' | 'JSON'>;

function kindOf(cell: NonNullable<Cell>): Kind {
  if (typeof cell === 'number') return Number.isInteger(cell) ? 'BIGINT' : 'DECIMAL';
  if (typeof cell !== 'object') return typeof cell === 'string' ? 'STRING' : 'BOOLEAN';
  if (cell.kind !== 'number') return 'JSON';
  return /[.e]/i.test(cell.text) ? 'DECIMAL' : 'BIGINT';
}

function widened(before: Kind, kind: Kind): Kind {
  if (before === 'NULL' || before === kind) return kind;
  return [before, kind].every((each) => each === 'BIGINT' || each === 'DECIMAL') ? 'DECIMAL' : 'JSON';
}

/** The server's JSON names no types, so the columns are those of the rows so far. */
class FoundColumns {
  changed = false;
  private readonly found: { readonly name: string; kind: Kind }[] = [];

  get columns(): Column[] {
    return this.found.map(({ name, kind }) => ({
      name,
      type: kind === 'BIGINT' ? { kind, unbounded: true } : { kind },
    }));
  }

  /** Two columns may have one name, so a place that `cells` has filled is passed over. */
  put(name: string, cell: Cell, cells: Cell[]): void {
    const { found } = this;
    let place = cells.length;
    if (found[place]?.name !== name) place = found.findIndex((one, at) => one.name === name && !(at in cells));
    const column = found[place] ?? this.add(name);
    cells[place < 0 ? found.length - 1 : place] = cell;
    const kind = cell === null || cell === undefined ? column.kind : widened(column.kind, kindOf(cell));
    this.changed ||= kind !== column.kind;
    column.kind = kind;
  }

  /** An older server leaves NULLs out. */
  completed(cells: readonly Cell[]): Cell[] {
    return this.found.map((_, place) => cells[place] ?? null);
  }

  private add(name: string): { kind: Kind } {
    if (this.found.length >= LIMITS.columns.max) throw limitError('columns', 'The answer');
    const column = { name, kind: 'NULL' as const };
    this.found.push(column);
    this.changed = true;
    return column;
  }
}

/** Each block is whole lines of JSON, a row each. */
export async function showAnswer(
  blocks: AsyncIterable<Buffer> | Iterable<Buffer>,
  { sink, report, signal }: ListenContext,
): Promise<void> {
  const found = new FoundColumns();
  sink.begin({ kind: 'log' }, []);
  report.phase = { kind: 'reading', fraction: 0 };
  for await (const block of blocks) {
    const json = openJson(block);
    const rows: Row[] = [];
    try {
      for (let position = json.skipSpace(0); position < block.length; position = json.skipSpace(position)) {
        const cells: Cell[] = [];
        position = eachMember(json, position, (name, start) => {
          const end = valueEnd(json, start);
          found.put(name, readCell(json, start, end), cells);
          return end;
        });
        rows.push({ cells: found.completed(cells) });
      }
    } finally {
      // The rows before one that cannot be read are kept.
      if (found.changed) sink.setColumns(found.columns);
      found.changed = false;
      report.counts.read += rows.length;
      sink.append(rows);
    }
    await sink.ready(signal);
  }
}
