import './activity.css';
import { Activity as ActivityIcon, Eraser, Pause, Play, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { type Activity, type ActivitySpan, TRACING_BOUNDS } from '../../../shared/calls/activity.ts';
import type { CallInput, Reply } from '../../../shared/ipc.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { IconButton } from '../../ui/button.tsx';
import { DataTable, TableFilter } from '../../ui/data-table.tsx';
import { Segments } from '../../ui/segments.tsx';
import { EmptyState, ErrorState } from '../../ui/states.tsx';
import { ExportPicker } from './export-picker.tsx';
import { MAIN_COLUMNS, SPAN_COLUMNS, SpanDetails } from './span-views.tsx';

function useActivity({ filter, errorsOnly }: CallInput<'activity.list'>, paused: boolean): Reply<Activity> | undefined {
  const [reply, setReply] = useState<Reply<Activity>>();
  useEffect(() => {
    const ask = (): unknown => window.riffle.call('activity.list', { filter, errorsOnly }).then(setReply);
    ask();
    return paused ? undefined : window.riffle.on('activity.changed', ask);
  }, [filter, errorsOnly, paused]);
  return reply;
}

export function ActivityPanel({ onClose }: { onClose: () => void }): ReactNode {
  const [filter, setFilter] = useState('');
  const [shown, setShown] = useState<'All' | 'Errors'>('All');
  const [paused, setPaused] = useState(false);
  const [selected, setSelected] = useState<ActivitySpan>();
  const reply = useActivity({ filter, errorsOnly: shown === 'Errors' }, paused);
  const activity = reply?.ok ? reply.value : undefined;
  const exportError = activity?.export.error;

  async function clear(): Promise<void> {
    await window.riffle.call('activity.clear', {});
    setSelected(undefined);
    setPaused(false);
  }

  return (
    <section className="activity column" aria-label="Activity">
      <header className="bar">
        <h2>Activity</h2>
        <TableFilter label="Filter spans" value={filter} onChange={setFilter} />
        <Segments label="Spans shown" options={['All', 'Errors']} value={shown} onChange={setShown} />
        <span className="fill truncate muted figures">{activity && <Summary {...activity} />}</span>
        {activity && <ExportPicker status={activity.export} onSet={() => setPaused(false)} />}
        <IconButton
          icon={paused ? Play : Pause}
          label={paused ? 'Show new spans' : 'Hold the list'}
          onClick={() => setPaused(!paused)}
        />
        <IconButton icon={Eraser} label="Clear spans" onClick={clear} />
        <IconButton icon={X} label="Close Activity" onClick={onClose} />
      </header>
      {exportError && <Banner tone="error" message={`Export failed. ${exportError.message}`} hint={exportError.hint} />}
      <div className="activity-body fill">
        {reply?.ok === false && <ErrorState error={reply.error} />}
        {activity?.matched === 0 && filter === '' && shown === 'All' ? (
          <EmptyState icon={ActivityIcon} title="No spans yet" hint="Append an event, or follow a stream." />
        ) : (
          activity && (
            <DataTable
              label="Spans"
              columns={selected ? MAIN_COLUMNS : SPAN_COLUMNS}
              rows={activity.spans}
              rowKey={({ spanId }) => spanId}
              empty="No span matches."
              selection={{
                keys: selected ? [selected.spanId] : [],
                onChange: (keys) => setSelected(activity.spans.find(({ spanId }) => spanId === keys.at(-1))),
              }}
            />
          )
        )}
        {selected && <SpanDetails span={selected} onClose={() => setSelected(undefined)} />}
      </div>
    </section>
  );
}

function Summary({ spans, matched, untraced }: Activity): ReactNode {
  const bound = `a subscription traces ${TRACING_BOUNDS.eventSpansPerSecond} a second`;
  const summary = [
    spans.length < matched ? `The newest ${spans.length} of ${groupDigits(matched)} spans` : counted(matched, 'span'),
    ...(untraced > 0 ? [`${counted(untraced, 'event')} not traced: ${bound}`] : []),
  ].join(' · ');
  return <span title={summary}>{summary}</span>;
}
