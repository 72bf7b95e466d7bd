import { type ReactNode, useEffect, useState } from 'react';
import type { Reply } from '../../../shared/ipc.ts';
import { ErrorState } from '../../ui/states.tsx';
import type { Layout, ResultGridProps } from './grid-props.ts';
import { LiveGrid } from './live-grid.tsx';

/** As many as a topic opens with, so that one call brings them all. */
const SAMPLE_ROWS = 100;

/** For one list of rows: the caller mounts it afresh for another. */
export function ResultGrid(props: ResultGridProps): ReactNode {
  const {
    run: { id, status },
    opening = 'tail',
  } = props;
  const [layout, setLayout] = useState<Reply<Layout>>();
  // Each status brings fresh copies of these, and new definitions would have the grid rebuild its header.
  const layoutKey = JSON.stringify([status.shape, status.columns, status.generation]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `layoutKey` stands for what it needs of the status
  useEffect(() => {
    const { shape, columns, rowCount, generation, above = 0 } = status;
    const first = typeof opening === 'object' ? opening.key + above : opening === 'tail' ? rowCount : 0;
    const start = Math.max(0, Math.min(first, rowCount - SAMPLE_ROWS));
    let wanted = true;
    void window.riffle
      .call('run.rows', { runId: id, start, count: SAMPLE_ROWS, above, view: status.view?.id })
      .then((reply) => {
        if (wanted)
          setLayout(
            reply.ok ? { ok: true, value: { shape, columns, sample: { ...reply.value, generation, above } } } : reply,
          );
      });
    return () => {
      wanted = false;
    };
  }, [layoutKey]);
  if (!layout) return null;
  return layout.ok ? <LiveGrid {...props} layout={layout.value} /> : <ErrorState error={layout.error} />;
}
