import { Play, Square, Unplug } from 'lucide-react';
import { Switch } from 'radix-ui';
import { type ReactNode, useId } from 'react';
import { isActive } from '../../../shared/run.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { shortcutLabel, useShortcut } from '../../lib/shortcuts.ts';
import { Button, PickerButton } from '../../ui/button.tsx';
import { Menu, MenuChoice } from '../../ui/menu.tsx';
import { CONNECTION_ICONS, useConnections } from '../connections/store.ts';
import type { EditorHandle } from '../editor/editor.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { stopRun, useRun } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { useInFront } from '../tabs/in-front.ts';
import { RangePicker } from './range-picker.tsx';
import { TimeFieldPicker } from './time-field-picker.tsx';

interface ToolbarProps {
  readonly tab: QueryTab;
  readonly target: EditorHandle['target'];
  readonly onRun: () => void;
}

export function Toolbar({ tab, target, onRun }: ToolbarProps): ReactNode {
  const inFront = useInFront();
  const running = useRun(tab.id, (run) => isActive(run.status.phase));
  const stop = (): void => stopRun(tab.id);
  useShortcut('run', onRun, inFront);
  useShortcut('stop', stop, inFront);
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
      <RangePicker range={tab.range} onChange={(range) => updateTab(tab.id, { range })} />
      <LiveSwitch tab={tab} />
      <span className="divider" />
      <TimeFieldPicker tab={tab} target={target} />
      <span className="fill" />
      <ExportButton tab={tab} />
    </div>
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
          onSelect={() => updateTab(tab.id, { connectionId: id })}
        />
      ))}
    </Menu>
  );
}

function LiveSwitch({ tab: { id, range } }: { tab: QueryTab }): ReactNode {
  const switchId = useId();
  return (
    <label className="live-switch" htmlFor={switchId} title="Keep reading as new records arrive">
      <Switch.Root
        id={switchId}
        checked={range.to.kind === 'live'}
        onCheckedChange={(live) => updateTab(id, { range: { ...range, to: { kind: live ? 'live' : 'present' } } })}
      >
        <Switch.Thumb />
      </Switch.Root>
      Live
    </label>
  );
}
