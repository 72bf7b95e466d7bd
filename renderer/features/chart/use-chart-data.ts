import { useEffect, useRef, useState } from 'react';
import type { ChartData } from '../../../shared/chart.ts';
import type { ChartRequest } from '../../../shared/chart-settings.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { paced } from '../../lib/paced.ts';
import type { Run } from '../runs/store.ts';
import { useInFront } from '../tabs/in-front.ts';
import { type Line, withColours } from './series.ts';

const MIN_REST_MS = 250;
const MAX_REST_MS = 10_000;
const REST_PER_WORK = 6;

/** Working out a chart takes time from the run's reading, so a large one is asked for less often. */
function restAfter(tookMs: number): number {
  return Math.min(Math.max(tookMs * REST_PER_WORK, MIN_REST_MS), MAX_REST_MS);
}

export interface Chart extends ChartData {
  readonly series: readonly Line[];
}

interface ChartState {
  readonly chart?: Chart;
  readonly error?: ErrorInfo;
}

/** Asks again when the result has changed, a few times a second at most, and only while the tab is in front. */
export function useChartData(run: Run, { measure, groupBy, top, combine }: ChartRequest): ChartState {
  const inFront = useInFront();
  const [state, setState] = useState<ChartState>({});
  const refresh = useRef<() => void>(undefined);
  const drawn = useRef<readonly Line[]>([]);
  const runId = run.id;
  const viewId = run.status.view?.id;
  // A run's last rows are not kept waiting by the rest that its earlier ones earned.
  const phase = run.status.phase.kind;

  // biome-ignore lint/correctness/useExhaustiveDependencies: other filters mean other rows
  useEffect(() => {
    if (!inFront) return;
    let wanted = true;
    let favoured: string[] = [];
    refresh.current = paced(async () => {
      const drawing = { measure, groupBy, top, combine, drawn: favoured };
      const reply = wanted ? await window.riffle.call('chart.draw', { runId, drawing }) : undefined;
      if (!reply || !wanted) return;
      if (!reply.ok) return setState({ error: reply.error });
      drawn.current = withColours(reply.value.series, drawn.current);
      if (phase === 'live') favoured = drawn.current.map(({ id }) => id);
      setState({ chart: { ...reply.value, series: drawn.current } });
    }, restAfter);
    refresh.current();
    return () => {
      wanted = false;
    };
  }, [runId, viewId, phase, measure, groupBy, top, combine, inFront]);

  const seenVersion = useRef(run.status.version);
  useEffect(() => {
    if (seenVersion.current !== run.status.version) refresh.current?.();
    seenVersion.current = run.status.version;
  }, [run.status.version]);

  return state;
}
