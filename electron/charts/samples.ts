import { type Cell, cellNumber } from '../../shared/cell.ts';
import type { RowPlace } from '../../shared/chart.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import type { Row } from '../../shared/result.ts';
import type { ResultSnapshot } from '../runs/served-result.ts';
import { takingTurns } from '../system/turns.ts';
import { type Choice, cellAt, seriesId, timeAt } from './choice.ts';

/** The rows that have a time, as a chart needs them. */
export interface Samples {
  readonly times: Float64Array;
  readonly ends: Float64Array | undefined;
  /** NaN for what cannot be drawn. */
  readonly values: Float64Array;
  /** Indexes into `groupKeys`. */
  readonly groups: Int32Array;
  readonly groupKeys: readonly (readonly Cell[])[];
}

/** Numbers the groups in the order in which they are met. */
class GroupNumbers {
  readonly keys: Cell[][] = [];
  private readonly places: readonly RowPlace[];
  private readonly plain = new Map<Cell, number>();
  private readonly compound = new Map<Cell, number>();

  constructor(places: readonly RowPlace[]) {
    this.places = places;
  }

  of(row: Row): number {
    const [first] = this.places;
    const cell = first && cellAt(row, first);
    const isPlain = this.places.length < 2 && typeof cell !== 'object';
    const [numbers, id] = isPlain ? [this.plain, cell] : [this.compound, seriesId(this.keyOf(row))];
    let number = numbers.get(id);
    if (number === undefined) {
      number = this.keys.push(this.keyOf(row)) - 1;
      numbers.set(id, number);
    }
    return number;
  }

  private keyOf(row: Row): Cell[] {
    return this.places.map((place) => cellAt(row, place));
  }
}

export async function readSamples(snapshot: ResultSnapshot, choice: Choice, signal: AbortSignal): Promise<Samples> {
  const { rowCount } = snapshot;
  if (rowCount > LIMITS.chartRows.max) {
    throw limitError('chartRows', 'The result', { hint: 'Filter its rows, or group them by a span of time.' });
  }
  const takeTurn = takingTurns(signal);
  const [times, values, groups] = [new Float64Array(rowCount), new Float64Array(rowCount), new Int32Array(rowCount)];
  const ends = choice.end && new Float64Array(rowCount);
  const numbers = new GroupNumbers(choice.groups);
  let count = 0;
  for await (const rows of snapshot.batches) {
    for (const row of rows) {
      const time = timeAt(row, choice.time);
      if (Number.isNaN(time)) continue;
      const value = cellNumber(cellAt(row, choice.measure));
      times[count] = time;
      if (ends && choice.end) ends[count] = Math.max(time, timeAt(row, choice.end) || time);
      values[count] = value !== null && Number.isFinite(value) ? value : Number.NaN;
      groups[count++] = numbers.of(row);
    }
    await takeTurn();
  }
  return {
    times: times.subarray(0, count),
    ends: ends?.subarray(0, count),
    values: values.subarray(0, count),
    groups: groups.subarray(0, count),
    groupKeys: numbers.keys,
  };
}
