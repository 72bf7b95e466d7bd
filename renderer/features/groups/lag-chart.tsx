import '../chart/chart.css';
import { type ReactNode, useMemo, useState } from 'react';
import { Legend } from '../chart/legend.tsx';
import { Plot } from '../chart/plot.tsx';
import { type Lines, withColours } from '../chart/series.ts';
import type { Spot } from '../chart/spot.ts';
import { type History, lagSeries, SAMPLE_MS } from './history.ts';

/** The line breaks where nobody was looking, but not at a slow answer. */
const LONGEST_STEP_MS = 7 * SAMPLE_MS;

function linesOf(history: History): Lines {
  const { times, series } = lagSeries(history);
  const drawn = series.map(({ label, values }) => ({
    id: JSON.stringify(label),
    label,
    values: Float64Array.from(values, (value) => value ?? Number.NaN),
  }));
  return { times: Float64Array.from(times), stepMs: LONGEST_STEP_MS, series: withColours(drawn, []) };
}

export function LagChart({ history }: { history: History }): ReactNode {
  const [spot, setSpot] = useState<Spot>();
  const [hidden, setHidden] = useState<readonly string[]>([]);
  const lines = useMemo(() => linesOf(history), [history]);
  return (
    <figure className="lag-chart" aria-label="Lag over time">
      <Plot
        label="Lag since this group was opened. The table holds the latest values."
        lines={{ ...lines, series: lines.series.filter(({ id }) => !hidden.includes(id)) }}
        kind="Line"
        marked={spot?.at}
        onHover={setSpot}
      />
      <Legend lines={lines} spot={spot} hidden={hidden} onHide={setHidden} />
    </figure>
  );
}
