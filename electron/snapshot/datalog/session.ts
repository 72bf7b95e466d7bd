import type { Column } from '../../../shared/result.ts';
import { type Answer, answer } from './answer.ts';
import { type FactBlock, Facts } from './facts.ts';
import type { Query } from './query.ts';

const CELLS_AT_ONCE = 20_000;

/** One query's life on its thread. Each step takes and gives plain data. */
export class Session {
  private readonly facts = new Facts();
  private result: Answer = { columns: [], rows: [] };

  add(block: FactBlock): void {
    this.facts.add(block);
  }

  solve(query: Query, fields: readonly string[]): readonly Column[] {
    this.result = answer(query, this.facts, fields);
    return this.result.columns;
  }

  /** Empty past the last. */
  rows(start: number): Answer['rows'] {
    const { rows, columns } = this.result;
    return rows.slice(start, start + Math.ceil(CELLS_AT_ONCE / columns.length));
  }
}
