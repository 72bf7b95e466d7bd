import './chart.css';
import { type ReactNode, useState } from 'react';
import type { ChartData, SeriesInfo, WindowInfo } from '../../../shared/result.ts';
import { counted } from '../../../shared/wording.ts';
import { formatDuration, TIME_ZONE } from '../../lib/format.ts';
import { PickerButton } from '../../ui/button.tsx';
import { Menu, MenuChoice } from '../../ui/menu.tsx';
import { ErrorState } from '../../ui/states.tsx';
import type { Run } from '../runs/store.ts';
import { Legend } from './legend.tsx';
import { Plot } from './plot.tsx';
import { useChartData } from './use-chart-data.ts';

function describeWindow({ sizeMs, advanceMs, timeField }: WindowInfo): string {
  const hop = advanceMs === sizeMs ? '' : `, every ${formatDuration(advanceMs)}`;
  return `per ${formatDuration(sizeMs).replace(/^1 /, '')}${hop}, by ${timeField ?? 'record timestamp'} (${TIME_ZONE})`;
}

function describeOmitted({ series, windows, rows }: ChartData['omitted']): string {
  const parts = [
    series > 0 && counted(series, 'smaller group'),
    windows > 0 && counted(windows, 'older window'),
    rows && `${counted(rows, 'row')} with the time and group of another`,
  ].filter(Boolean);
  return parts.length > 0 ? `Not drawn: ${parts.join(' and ')}` : '';
}

/** How far either side of a lone point is shown, where there are no windows to go by. */
const MARGIN_MS = 60_000;

export function ResultChart({ run, axis }: { run: Run; axis: WindowInfo | SeriesInfo }): ReactNode {
  const [measure, setMeasure] = useState<number>();
  const [hovered, setHovered] = useState<number>();
  const [hidden, setHidden] = useState<readonly string[]>([]);
  const advanceMs = 'advanceMs' in axis ? axis.advanceMs : undefined;
  const { chart, error } = useChartData(run, advanceMs ?? Number.POSITIVE_INFINITY, measure);
  if (error) return <ErrorState error={error} />;
  if (!chart) return null;

  const { columns } = run.status;
  const measures = [...columns.entries()].filter(([, { role }]) => role === 'measure');
  const measureName = columns[chart.measure]?.name ?? '';
  const toggle = (label: string): void =>
    setHidden(hidden.includes(label) ? hidden.filter((other) => other !== label) : [...hidden, label]);
  return (
    <figure className="chart" aria-label="Chart">
      <figcaption>
        {measures.length > 1 ? (
          <Menu trigger={<PickerButton label="Measure" value={measureName} />}>
            {measures.map(([index, { name }]) => (
              <MenuChoice
                key={index}
                label={name}
                chosen={index === chart.measure}
                onSelect={() => setMeasure(index)}
              />
            ))}
          </Menu>
        ) : (
          <strong className="truncate">{measureName}</strong>
        )}
        <span className="fill muted truncate">
          {'time' in axis ? `by ${columns[axis.time]?.name} (${TIME_ZONE})` : describeWindow(axis)}
        </span>
        <span className="chart-omitted truncate">{describeOmitted(chart.omitted)}</span>
      </figcaption>
      <Plot
        times={chart.times}
        lines={chart.lines.filter(({ label }) => !hidden.includes(label))}
        stepMs={advanceMs ?? MARGIN_MS}
        onHover={setHovered}
      />
      <Legend chart={chart} at={hovered ?? chart.times.length - 1} hidden={hidden} onToggle={toggle} />
    </figure>
  );
}
