import './histogram.css';
import { ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Volume } from '../../../shared/browse.ts';
import type { Reply } from '../../../shared/ipc.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { IconButton } from '../../ui/button.tsx';
import { runOf, useBrowse } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { useInFront } from '../tabs/in-front.ts';
import { extentOf, rangeTimes, type Times } from './volume.ts';
import { VolumePlot } from './volume-plot.tsx';

const BUCKETS = 96;
/** Main serves both, and the first records must not wait for the bars. */
const RECORDS_FIRST_MS = 200;
const LIVE_REFRESH_MS = 2000;

function useVolume(
  { id, connectionId, topic, range: { partitions } }: TopicTab,
  times: Times | undefined,
): Reply<Volume> | undefined {
  // With how many records the run had read when the bars were asked for.
  const [answer, setAnswer] = useState<{ reply: Reply<Volume>; read?: number }>();
  const inFront = useInFront();
  const runId = useBrowse(id, (run) => (run.status.phase.kind === 'starting' ? undefined : run.id));
  const isBehind = useBrowse(id, ({ status }) => status.phase.kind === 'live' && status.counts.read !== answer?.read);
  const [beat, setBeat] = useState(0);
  useEffect(() => {
    if (!answer || !isBehind || !inFront || times) return;
    const timer = setTimeout(() => setBeat((count) => count + 1), LIVE_REFRESH_MS);
    return () => clearTimeout(timer);
  }, [answer, isBehind, inFront, times]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a beat is a reason to ask again
  useEffect(() => {
    if (!runId) return;
    let wanted = true;
    const timer = setTimeout(
      async () => {
        const read = runOf(id)?.status.counts.read;
        const reply = await window.riffle.call('browse.volume', {
          connectionId,
          topic,
          partitions,
          times,
          buckets: BUCKETS,
        });
        if (wanted) setAnswer({ reply, read });
      },
      times ? 0 : RECORDS_FIRST_MS,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [id, connectionId, topic, partitions, times, runId, beat]);
  return answer?.reply;
}

function useChosenTimes(tabId: string): Times | undefined {
  const range = useBrowse(tabId, ({ request }) => request.range);
  const startedAt = useBrowse(tabId, (run) => run.startedAt);
  const runId = useBrowse(tabId, ({ id, status }) => (status.rowCount > 0 ? id : undefined));
  const [first, setFirst] = useState<{ runId: string; time?: number }>();
  useEffect(() => {
    if (!runId) return;
    void window.riffle.call('run.rows', { runId, start: 0, count: 1 }).then((reply) => {
      if (reply.ok) setFirst({ runId, time: reply.value.rows[0]?.origin?.timestamp ?? undefined });
    });
  }, [runId]);
  return range && rangeTimes(range, startedAt ?? 0, first?.runId === runId ? first?.time : undefined);
}

export function Histogram({ tab }: { tab: TopicTab }): ReactNode {
  const [zoom, setZoom] = useState<Times>();
  const { from: start } = tab.range;
  useEffect(() => {
    // A range that starts elsewhere would be out of sight.
    setZoom((times) =>
      times && start.kind === 'time' && start.time >= times.from && start.time < times.to ? times : undefined,
    );
  }, [start]);
  const reply = useVolume(tab, zoom);
  const chosen = useChosenTimes(tab.id);
  const volume = reply?.ok && reply.value.counts.length > 0 ? reply.value : undefined;
  const seek = ({ from, to }: Times): void =>
    updateTab(tab.id, {
      range: { ...tab.range, from: { kind: 'time', time: from }, to: { kind: 'time', time: to } },
      rangeChosen: true,
    });
  const extent = volume && extentOf(volume);
  const closer = extent && chosen && { from: Math.max(chosen.from, extent.from), to: Math.min(chosen.to, extent.to) };
  const canZoom = extent && closer && closer.from < closer.to && closer.to - closer.from < extent.to - extent.from;
  return (
    <figure className="histogram" aria-label="Histogram">
      {volume ? (
        <VolumePlot volume={volume} chosen={chosen} onSeek={seek} onZoom={setZoom} />
      ) : (
        <p className="fill volume-note">
          {reply && (reply.ok ? 'No volume to show.' : `The volume is not known. ${reply.error.message}`)}
        </p>
      )}
      <div>
        <IconButton icon={ZoomIn} label="Zoom to the range" disabled={!canZoom} onClick={() => setZoom(closer)} />
        <IconButton icon={ZoomOut} label="Reset the zoom" disabled={!zoom} onClick={() => setZoom(undefined)} />
      </div>
    </figure>
  );
}
