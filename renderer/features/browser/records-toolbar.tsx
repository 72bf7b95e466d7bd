import { Pause, Play, RotateCw, Square, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { isActive } from '../../../shared/run.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { IconButton } from '../../ui/button.tsx';
import { LiveSwitch } from '../query/live-switch.tsx';
import { RangePicker } from '../query/range-picker.tsx';
import { ToolbarSwitch } from '../query/toolbar-switch.tsx';
import { stopRun, useBrowse } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { useInFront } from '../tabs/in-front.ts';
import { PartitionPicker } from './partition-picker.tsx';
import { browseRequest, unchosenRange } from './request.ts';
import { SearchBox } from './search-box.tsx';
import { readRecords, useTopicView } from './store.ts';

export function RecordsToolbar({ tab }: { tab: TopicTab }): ReactNode {
  const inFront = useInFront();
  const { range } = browseRequest(tab, useTopicView(tab));
  const runId = useBrowse(tab.id, ({ id, status }) => (isActive(status.phase) ? id : undefined));
  const paused = useBrowse(tab.id, ({ status }) => isActive(status.phase) && status.browse?.paused);
  const begun = useBrowse(tab.id, ({ status }) => status.browse !== undefined);
  useCommand('run', () => readRecords(tab), inFront);
  useCommand('stop', () => stopRun(tab.id), inFront && runId !== undefined);
  return (
    <div className="bar toolbar records-toolbar">
      <SearchBox tab={tab} />
      <RangePicker range={range} onChange={(chosen) => updateTab(tab.id, { range: chosen, rangeChosen: true })} />
      {tab.rangeChosen && (
        <IconButton
          icon={X}
          label="Reset the range"
          onClick={() => updateTab(tab.id, unchosenRange(tab, range.partitions))}
        />
      )}
      <PartitionPicker tab={tab} />
      <span className="divider" />
      <ToolbarSwitch
        label="Uncommitted"
        title="Also read the records of open and aborted transactions"
        checked={tab.uncommitted ?? false}
        onChange={(on) => updateTab(tab.id, { uncommitted: on || undefined })}
      />
      <LiveSwitch tab={tab} />
      <span className="run-controls">
        <IconButton
          icon={paused ? Play : Pause}
          label={paused ? 'Resume' : 'Pause'}
          aria-pressed={paused || undefined}
          disabled={!runId || !begun}
          onClick={() => runId && window.riffle.call('browse.pause', { runId, paused: !paused })}
        />
        <IconButton
          icon={Square}
          label="Stop"
          title={`Stop reading and keep the records (${shortcutLabel('stop')})`}
          disabled={!runId}
          onClick={() => stopRun(tab.id)}
        />
        <IconButton
          icon={RotateCw}
          label="Read again"
          title={`Read again (${shortcutLabel('run')})`}
          onClick={() => readRecords(tab)}
        />
      </span>
    </div>
  );
}
