import type { Cell } from '../../shared/cell.ts';
import type { SeriesInfo } from '../../shared/result.ts';
import { parseIsoTime } from '../../shared/time.ts';
import type { TableChange } from '../results/sink.ts';
import { TableStore } from '../results/table-store.ts';
import { WindowChart } from './window-chart.ts';

/** The chart of a table that is not keyed by window. It keeps the rows once more, by time and group. */
export class SeriesChart {
  private readonly series: SeriesInfo;
  private readonly table = new TableStore();
  private readonly chart = new WindowChart(this.table);

  constructor(series: SeriesInfo, rows: readonly TableChange[]) {
    this.series = series;
    this.noteChanges(rows);
  }

  noteChanges(changes: readonly TableChange[]): void {
    const timed = changes.flatMap(({ id, key, cells }) => {
      const chartKey = this.keyOf(key);
      return chartKey ? { id, key: chartKey, cells } : [];
    });
    this.chart.noteChanges(timed);
    this.table.apply(timed);
  }

  draw(measure: number, ungroupedLabel: string): ReturnType<WindowChart['draw']> {
    return this.chart.draw(measure, ungroupedLabel);
  }

  /** A row with no time has no place in the chart. */
  private keyOf(key: readonly Cell[]): Cell[] | undefined {
    const text = key[this.series.time];
    const time = typeof text === 'string' ? parseIsoTime(text) : undefined;
    return time === undefined ? undefined : [time, ...this.series.groups.map((group) => key[group])];
  }
}
