import './chart.css';
import { ImageDown, ZoomOut } from 'lucide-react';
import {
  type ComponentProps,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { ChartLayout } from '../../../shared/chart.ts';
import type { ChartSettings } from '../../../shared/chart-settings.ts';
import type { QueryTab, ViewTab } from '../../../shared/workspace.ts';
import { useCommand } from '../../lib/commands.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { ErrorState, LoadingState } from '../../ui/states.tsx';
import type { Run } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { useInFront } from '../tabs/in-front.ts';
import { useChartZone } from './axes.ts';
import { type Extent, wholeExtent } from './geometry.ts';
import { afterKey } from './keys.ts';
import { Legend } from './legend.tsx';
import { openRecords } from './open-records.ts';
import { DrawingPickers, MeasurePicker } from './pickers.tsx';
import { pictureOf } from './picture.ts';
import { Plot } from './plot.tsx';
import type { Kind } from './series.ts';
import type { Spot } from './spot.ts';
import { type Chart, useChartData } from './use-chart-data.ts';
import { describeAxis, notesOf, summarize, timeText, valueText } from './wording.ts';

interface ResultChartProps {
  readonly tab: QueryTab | ViewTab;
  readonly run: Run;
  readonly layout: ChartLayout;
}

const NONE: readonly string[] = [];
const KEYS = 'Arrows move, + and - zoom, 0 resets, and Enter opens the records';

function kindOf({ ends, combine }: Chart, { kind = 'Line' }: ChartSettings): Kind {
  if (ends) return 'Spans';
  return kind === 'Stacked' && combine !== 'sum' ? 'Bar' : kind;
}

function DrawnChart({ tab, run, layout, chart }: ResultChartProps & { chart: Chart }): ReactNode {
  const settings = tab.chart ?? {};
  const { hidden = NONE } = settings;
  const [spot, setSpot] = useState<Spot>();
  const [zoom, setZoom] = useState<Extent>();
  const [message, setMessage] = useState<ComponentProps<typeof Banner>>();
  const area = useRef<HTMLDivElement>(null);
  const inFront = useInFront();
  const zone = useChartZone(layout);
  const { shape, columns } = run.status;
  const kind = kindOf(chart, settings);
  const { inUtc } = layout;
  const lines = useMemo(
    () => ({ ...chart, inUtc, series: chart.series.filter(({ id }) => !hidden.includes(id)) }),
    [chart, inUtc, hidden],
  );
  const axis = describeAxis(shape?.kind === 'table' ? shape.window : undefined, layout, zone);
  const title = `${chart.measure} ${axis}`;
  const summary = useMemo(
    () => summarize(title, lines, kind, zoom ?? wholeExtent(lines, kind)),
    [title, lines, kind, zoom],
  );
  const notes = notesOf(chart);
  if (kind === 'Bar' && settings.kind === 'Stacked')
    notes.push(`Not stacked: ${chart.measure} is not known to add up.`);

  const onChange = (change: ChartSettings): void => updateTab(tab.id, { chart: { ...settings, ...change } });
  const open = async (opened: Spot): Promise<void> => {
    const error = await openRecords(run, chart, lines, opened);
    setMessage(error && { tone: 'info', message: error.message, hint: error.hint });
  };
  const save = async (): Promise<void> => {
    const canvas = area.current?.querySelector('canvas');
    if (!canvas) return;
    const png = await pictureOf(canvas, title, lines.series, notes);
    const reply = await window.riffle.call('chart.savePng', { suggestedName: tab.title, png });
    if (!reply.ok) setMessage({ tone: 'error', message: reply.error.message, hint: reply.error.hint });
    else if (reply.value) setMessage({ tone: 'good', message: `Saved the chart to ${reply.value}` });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Enter') void open(spot ?? { at: lines.times.length - 1 });
    const next = afterKey(event.key, event.shiftKey, lines, kind, { spot, zoom });
    if (!next) return;
    event.preventDefault();
    setSpot(next.spot);
    setZoom(next.zoom);
  };
  const resetZoom = (): void => {
    setZoom(undefined);
    area.current?.focus();
  };
  useCommand('saveChart', save, inFront);
  useCommand('resetChartZoom', resetZoom, inFront && zoom !== undefined);

  const longestLabel = Math.max(0, ...chart.series.map(({ label }) => label.length));
  const pickers = { chart, layout, settings, onChange };
  const spoken = lines.series.filter(({ id }) => (spot?.seriesId ?? id) === id);
  return (
    <figure className="chart" aria-label="Chart" style={{ '--longest-label': longestLabel } as CSSProperties}>
      <figcaption>
        <MeasurePicker {...pickers} />
        <span className="fill muted truncate">{axis}</span>
        {zoom && (
          <Button variant="quiet" icon={ZoomOut} onClick={resetZoom}>
            Reset zoom
          </Button>
        )}
        <DrawingPickers {...pickers} kind={kind} columns={columns} />
        <IconButton icon={ImageDown} label="Save as PNG" onClick={save} />
      </figcaption>
      {message && <Banner {...message} onDismiss={() => setMessage(undefined)} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys */}
      <div ref={area} className="chart-area" role="application" aria-label={KEYS} tabIndex={0} onKeyDown={onKeyDown}>
        <Plot
          label={summary}
          lines={lines}
          kind={kind}
          zoom={zoom}
          marked={spot?.at}
          onHover={setSpot}
          onZoom={setZoom}
          onOpen={open}
        />
        <p className="chart-spoken" aria-live="polite">
          {spot &&
            document.activeElement === area.current &&
            `${timeText(lines, spot.at)}: ${spoken.map((line) => `${line.label} ${valueText(line, spot.at)}`).join(', ')}`}
        </p>
        {chart.times.length === 0 && (
          <p className="chart-empty muted">No row to draw. Check the filters, and that rows have a time.</p>
        )}
      </div>
      <Legend
        lines={{ ...chart, inUtc }}
        spot={spot}
        hidden={hidden}
        notes={notes}
        onHide={(ids) => onChange({ hidden: ids })}
      />
    </figure>
  );
}

export function ResultChart(props: ResultChartProps): ReactNode {
  const { chart, error } = useChartData(props.run, props.tab.chart ?? {});
  if (error) return <ErrorState error={error} />;
  return chart ? <DrawnChart {...props} chart={chart} /> : <LoadingState label="Drawing…" />;
}
