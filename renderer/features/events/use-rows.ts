import { useEffect, useMemo, useRef, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Row } from '../../../shared/result.ts';
import { paced } from '../../lib/paced.ts';
import type { StreamRun } from '../runs/store.ts';

const MARGIN = 60;
const SLACK = 20;
const REST_MS = 16;

export interface Page {
  readonly firstKey: number;
  readonly rows: readonly Row[];
  readonly error?: ErrorInfo;
}

/** The keys of a view's first row, and of the one after its last. */
export function keyRange({ status }: StreamRun): [first: number, end: number] {
  const first = 0 - (status.above ?? 0);
  return [first, first + status.rowCount];
}

/** Holds the rows from one key up to another, and some on either side. They may lag behind a fast scroll. */
export function useRows(run: StreamRun, from: number, to: number, enabled: boolean): Page {
  const [page, setPage] = useState<Page>({ firstKey: 0, rows: [] });
  const [first, end] = keyRange(run);
  const wanted = useRef({ from, to, first });
  const fetch = useMemo(
    () =>
      paced(
        async () => {
          const { from, to, first } = wanted.current;
          const firstKey = Math.max(first, from - MARGIN);
          const request = { runId: run.id, start: firstKey - first, count: to + MARGIN - firstKey, above: 0 - first };
          const reply = await window.riffle.call('run.rows', request);
          setPage((before) => (reply.ok ? { firstKey, rows: reply.value.rows } : { ...before, error: reply.error }));
        },
        () => REST_MS,
      ),
    [run.id],
  );
  const covered =
    page.firstKey <= Math.max(first, from - SLACK) && page.firstKey + page.rows.length >= Math.min(end, to + SLACK);
  // biome-ignore lint/correctness/useExhaustiveDependencies: more rows, or a page that came too late, call for another
  useEffect(() => {
    wanted.current = { from, to, first };
    if (enabled && !covered) fetch();
  }, [from, to, first, end, covered, enabled, fetch, page.rows]);
  return page;
}
