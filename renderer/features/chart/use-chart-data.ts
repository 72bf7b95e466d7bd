import { useEffect, useRef, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { ChartData } from '../../../shared/result.ts';
import { paced } from '../../lib/paced.ts';
import type { Run } from '../runs/store.ts';
import { useInFront } from '../tabs/in-front.ts';
import { type Lines, toLines } from './series.ts';

const MIN_REST_MS = 250;
const MAX_REST_MS = 3000;
const REST_PER_WORK = 9;

/** The run reads nothing while it works out a chart, so one of many groups is asked for less often. */
function restAfter(tookMs: number): number {
  return Math.min(Math.max(tookMs * REST_PER_WORK, MIN_REST_MS), MAX_REST_MS);
}

interface ChartState {
  readonly chart?: Lines & Pick<ChartData, 'measure' | 'omitted'>;
  readonly error?: ErrorInfo;
}

/** Asks again when the result has changed, a few times a second at most, and only while the tab is in front. */
export function useChartData(run: Run, advanceMs: number, measure: number | undefined): ChartState {
  const inFront = useInFront();
  const [state, setState] = useState<ChartState>({});
  const refresh = useRef<() => void>(undefined);
  const runId = run.id;
  const viewId = run.status.view?.id;

  // biome-ignore lint/correctness/useExhaustiveDependencies: other filters mean other rows
  useEffect(() => {
    if (!inFront) return;
    let wanted = true;
    refresh.current = paced(async () => {
      const reply = wanted ? await window.riffle.call('run.chart', { runId, measure }) : undefined;
      if (!reply || !wanted) return;
      setState(({ chart }) =>
        reply.ok
          ? { chart: { ...reply.value, ...toLines(reply.value, advanceMs, chart?.lines ?? []) } }
          : { chart, error: reply.error },
      );
    }, restAfter);
    refresh.current();
    return () => {
      wanted = false;
    };
  }, [runId, viewId, measure, advanceMs, inFront]);

  const seenVersion = useRef(run.status.version);
  useEffect(() => {
    if (seenVersion.current !== run.status.version) refresh.current?.();
    seenVersion.current = run.status.version;
  }, [run.status.version]);

  return state;
}
