import '../chart/chart.css';
import { type ReactNode, useMemo, useState } from 'react';
import { Legend } from '../chart/legend.tsx';
import { Plot } from '../chart/plot.tsx';
import { toLines } from '../chart/series.ts';
import { type History, lagSeries, SAMPLE_MS } from './history.ts';

/** The line breaks where nobody was looking, but not at a slow answer. */
const LONGEST_STEP_MS = 10 * SAMPLE_MS;

export function LagChart({ history }: { history: History }): ReactNode {
  const [hovered, setHovered] = useState<number>();
  const [hidden, setHidden] = useState<readonly string[]>([]);
  const chart = useMemo(() => toLines(lagSeries(history), LONGEST_STEP_MS, []), [history]);
  const toggle = (label: string): void =>
    setHidden(hidden.includes(label) ? hidden.filter((other) => other !== label) : [...hidden, label]);
  return (
    <figure className="lag-chart" aria-label="Lag over time">
      <Plot
        label="Lag since this group was opened. The table holds the latest values."
        times={chart.times}
        lines={chart.lines.filter(({ label }) => !hidden.includes(label))}
        stepMs={SAMPLE_MS}
        onHover={setHovered}
      />
      <Legend chart={chart} at={hovered ?? chart.times.length - 1} hidden={hidden} onToggle={toggle} />
    </figure>
  );
}
