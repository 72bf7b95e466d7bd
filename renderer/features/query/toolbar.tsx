import { ClipboardCheck, Play, Square, Unplug, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { FILES } from '../../../shared/connections.ts';
import { readsSnapshots } from '../../../shared/language.ts';
import { EVERYTHING } from '../../../shared/range.ts';
import { isActive } from '../../../shared/run.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { Button, IconButton, PickerButton } from '../../ui/button.tsx';
import { Menu, MenuChoice } from '../../ui/menu.tsx';
import { CONNECTION_ICONS, useConnections } from '../connections/store.ts';
import type { EditorHandle } from '../editor/editor.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { FeedResultButton } from '../feldera-feed/feed-button.tsx';
import { PipelinePicker } from '../feldera-views/pipeline-picker.tsx';
import { PromoteButton } from '../promote/promote-button.tsx';
import { stopRun, useRun } from '../runs/store.ts';
import { SaveQueryButton } from '../saved-queries/save-button.tsx';
import { RecordsPicker } from '../snapshots/records-picker.tsx';
import { SaveSnapshotButton } from '../snapshots/save-button.tsx';
import { updateTab } from '../tabs/actions.ts';
import { useInFront } from '../tabs/in-front.ts';
import { openTestOf } from '../testbench/actions.ts';
import { SendButton } from '../writes/send-button.tsx';
import { JoinSwitch } from './join-switch.tsx';
import { LiveSwitch } from './live-switch.tsx';
import { RangePicker } from './range-picker.tsx';
import { describePartitions } from './range-text.ts';
import { SettingsPicker, StartPicker } from './server-pickers.tsx';
import { TimeFieldPicker } from './time-field-picker.tsx';

interface ToolbarProps {
  readonly tab: QueryTab;
  readonly target: EditorHandle['target'];
  /** The statement that Run means has a join. */
  readonly joins: boolean;
  readonly onRun: () => void;
  readonly onSend: (topic: string) => void;
}

export function Toolbar({ tab, target, joins, onRun, onSend }: ToolbarProps): ReactNode {
  const inFront = useInFront();
  const running = useRun(tab.id, (run) => isActive(run.status.phase));
  const kind = useConnections().find(({ id }) => id === tab.connectionId)?.kind;
  const onServer = kind === 'ksqldb';
  const adHoc = kind === 'feldera';
  const inApp = !onServer && !adHoc;
  const onSnapshots = inApp && readsSnapshots(tab.language);
  const streams = inApp && !onSnapshots;
  const stop = (): void => stopRun(tab.id);
  useCommand('run', onRun, inFront);
  useCommand('stop', stop, inFront && running === true);
  return (
    <div className="bar toolbar">
      <Button
        variant="primary"
        icon={Play}
        title={`Run the selection, or the statement at the cursor (${shortcutLabel('run')})`}
        onClick={onRun}
      >
        Run
      </Button>
      <Button
        icon={Square}
        title={`Stop reading and keep the rows (${shortcutLabel('stop')})`}
        disabled={!running}
        onClick={stop}
      >
        Stop
      </Button>
      <span className="divider" />
      <ConnectionPicker tab={tab} />
      {onServer && <StartPicker tab={tab} />}
      {adHoc && <PipelinePicker tab={tab} />}
      {inApp && <RangeSettings tab={tab} />}
      {onSnapshots && <RecordsPicker tab={tab} />}
      {streams && <StreamSettings tab={tab} target={target} joins={joins} />}
      <SettingsPicker tab={tab} onServer={onServer} />
      <SaveQueryButton tab={tab} />
      <span className="fill" />
      {streams && kind !== 'kurrent' && kind !== 'files' && (
        <>
          <PromoteButton tab={tab} target={target} />
          <SendButton connectionId={tab.connectionId} onSend={onSend} />
          <IconButton icon={ClipboardCheck} label="Open as a test" onClick={() => openTestOf(tab, target())} />
        </>
      )}
      <SaveSnapshotButton tab={tab} />
      <FeedResultButton tab={tab} />
      <ExportButton tab={tab} />
    </div>
  );
}

function RangeSettings({ tab }: { tab: QueryTab }): ReactNode {
  return (
    <>
      <RangePicker
        range={tab.range}
        bounded={readsSnapshots(tab.language)}
        timeless={tab.connectionId === FILES.id}
        onChange={(range) => updateTab(tab.id, { range })}
      />
      {tab.range.partitions && (
        <Button
          variant="quiet"
          title="Read all partitions"
          onClick={() => updateTab(tab.id, { range: { ...tab.range, partitions: undefined } })}
        >
          Only {describePartitions(tab.range.partitions)} <X />
        </Button>
      )}
    </>
  );
}

function StreamSettings({ tab, target, joins }: Pick<ToolbarProps, 'tab' | 'target' | 'joins'>): ReactNode {
  return (
    <>
      <LiveSwitch tab={tab} />
      <span className="divider" />
      <TimeFieldPicker tab={tab} target={target} />
      <JoinSwitch tab={tab} joins={joins} />
    </>
  );
}

function ConnectionPicker({ tab }: { tab: QueryTab }): ReactNode {
  const connections = useConnections();
  const current = connections.find(({ id }) => id === tab.connectionId);
  const icon = current ? CONNECTION_ICONS[current.kind] : Unplug;
  return (
    <Menu trigger={<PickerButton icon={icon} label="Connection" value={current?.name ?? 'Choose a connection'} />}>
      {connections.map(({ id, name }) => (
        <MenuChoice
          key={id}
          label={name}
          chosen={id === tab.connectionId}
          onSelect={() =>
            updateTab(tab.id, {
              connectionId: id,
              ...(id === FILES.id && id !== tab.connectionId && { range: EVERYTHING }),
            })
          }
        />
      ))}
    </Menu>
  );
}
