import type { ErrorInfo } from '../../../shared/errors.ts';
import { formatShortTime } from '../../lib/format.ts';
import { type Run, startRun } from '../runs/store.ts';
import { insertTab } from '../tabs/actions.ts';
import type { Lines } from './series.ts';
import type { Spot } from './spot.ts';
import type { Chart } from './use-chart-data.ts';

/** In a new tab. With no series in the spot, those of all the `shown` ones. Gives the reason if it cannot be done. */
export async function openRecords(run: Run, chart: Chart, shown: Lines, spot: Spot): Promise<ErrorInfo | undefined> {
  const chosen = shown.series.filter(({ id }) => spot.seriesId === undefined || id === spot.seriesId);
  const time = chart.times[spot.at];
  if (time === undefined || chosen.every(({ values }) => Number.isNaN(values[spot.at]))) return undefined;
  const pick = {
    groupBy: [...chart.groupBy],
    drawn: chart.series.map(({ id }) => id),
    chosen: chosen.map(({ id }) => id),
    time,
    end: chart.ends?.[spot.at],
  };
  const reply = await window.riffle.call('chart.records', { runId: run.id, pick });
  if (!reply.ok) return reply.error;

  const { connectionId } = run;
  const { timeField, currentState } = run.query;
  const query = { ...reply.value, timeField, currentState };
  const group = spot.seriesId !== undefined && chart.groupBy.length > 0 ? chosen[0]?.label.slice(0, 60) : 'Records';
  const id = crypto.randomUUID();
  insertTab({ kind: 'query', id, title: `${group} at ${formatShortTime(time).slice(11)}`, connectionId, ...query });
  void startRun(id, connectionId, query);
  return undefined;
}
