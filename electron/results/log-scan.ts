import type { Row } from '../../shared/result.ts';
import type { ResultSnapshot, ServedResult } from '../runs/served-result.ts';

/** Rows above are gone through backwards, this many at a time. */
const STEP_ABOVE = 2000;

export async function allRows({ batches }: ResultSnapshot): Promise<Row[]> {
  const all: Row[] = [];
  for await (const rows of batches) all.push(...rows);
  return all;
}

/** Goes through each row of a log once, away from the row that it began with, whose number is 0. */
export class LogScan {
  private readonly result: ServedResult;
  private above = 0;
  private below = 0;

  constructor(result: ServedResult) {
    this.result = result;
  }

  get seen(): number {
    return this.above + this.below;
  }

  /** Visits the rows that have come since the last call. */
  async readOn(visit: (row: Row, number: number) => void, advance: (fraction: number) => Promise<void>): Promise<void> {
    const { result, seen } = this;
    const { rowCount, above = 0 } = result;
    const rest = (): Promise<void> => advance((this.seen - seen) / Math.max(1, rowCount - seen));
    await result.withSnapshot(
      async ({ batches }) => {
        for await (const rows of batches) {
          for (const row of rows) visit(row, this.below++);
          await rest();
        }
      },
      { start: above + this.below, end: rowCount },
    );
    while (this.above < above) {
      const end = (result.above ?? 0) - this.above;
      const step = await result.withSnapshot(allRows, { start: Math.max(0, end - STEP_ABOVE), end });
      for (const row of step.reverse()) visit(row, -++this.above);
      await rest();
    }
  }
}
