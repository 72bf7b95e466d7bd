import { drawChart } from '../../charts/draw.ts';
import { recordsBehind } from '../../charts/records-behind.ts';
import type { HostedRun } from '../hosted-run.ts';
import type { ResultCalls } from '../protocol.ts';

/** A chart is of the rows that pass the grid's filters. */
export function chartCalls(run: HostedRun): Pick<ResultCalls, 'chart' | 'chartRecords'> {
  const { shown, report, closed } = run;
  return {
    chart: (drawing) => shown.withUnordered((rows) => drawChart(rows, run.result.shape, drawing, closed), closed),
    chartRecords: (pick) =>
      shown.withUnordered((rows) => recordsBehind(rows, run.result.shape, report, pick, closed), closed),
  };
}
