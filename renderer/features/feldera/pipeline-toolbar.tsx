import { Cable, CloudUpload, Ellipsis, Eye, Radio, SquareTerminal, Upload, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Pipeline, PipelineAction } from '../../../shared/feldera.ts';
import { isUp } from '../../../shared/feldera-status.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Menu, MenuAction } from '../../ui/menu.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { openDialog } from '../connections/dialog-store.ts';
import { openAdHocTab, openViewTab } from '../feldera-views/actions.ts';
import { useInFront } from '../tabs/in-front.ts';
import { ACTIONS, controlPipeline, labelOf } from './actions.ts';
import { actionsFor } from './state.ts';
import { StateMark } from './state-mark.tsx';

interface OnPipeline {
  readonly connectionId: string;
  readonly pipeline: Pipeline;
}

function Lifecycle({ connectionId, pipeline }: OnPipeline): ReactNode {
  const offered = actionsFor(pipeline);
  const run = (action: PipelineAction) => () => void controlPipeline({ connectionId, name: pipeline.name, action });
  const first = offered.find((action) => action === 'pause' || action === 'resume') ?? 'start';
  const shown: PipelineAction[] = [first, 'stop'];
  return (
    <>
      {shown.map((action) => (
        <Button
          key={action}
          icon={ACTIONS[action].icon}
          title={ACTIONS[action].effect}
          disabled={!offered.includes(action)}
          onClick={run(action)}
        >
          {labelOf(action)}
        </Button>
      ))}
      <Menu trigger={<IconButton icon={Ellipsis} label="More actions" />}>
        {offered
          .filter((action) => !shown.includes(action))
          .map((action) => (
            <MenuAction key={action} icon={ACTIONS[action].icon} label={labelOf(action)} onSelect={run(action)} />
          ))}
      </Menu>
      <StateMark status={pipeline} />
    </>
  );
}

function Rows({ connectionId, pipeline }: OnPipeline): ReactNode {
  const { name, tables, views } = pipeline;
  const up = isUp(pipeline);
  return (
    <>
      <Button
        variant="quiet"
        icon={Upload}
        disabled={!up || tables.length === 0}
        onClick={() => openDialog({ kind: 'feedTable', connectionId, name })}
      >
        Feed…
      </Button>
      <Menu
        trigger={
          <Button variant="quiet" icon={Radio} disabled={views.length === 0}>
            Listen
          </Button>
        }
      >
        {views.map((view) => (
          <MenuAction
            key={view.name}
            icon={Eye}
            label={view.name}
            onSelect={() => openViewTab(connectionId, name, view.name)}
          />
        ))}
      </Menu>
      <Button variant="quiet" icon={SquareTerminal} disabled={!up} onClick={() => openAdHocTab(connectionId, name)}>
        Query
      </Button>
    </>
  );
}

interface ToolbarProps extends Pick<OnPipeline, 'connectionId'> {
  readonly pipeline?: Pipeline;
  readonly isNew: boolean;
  /** Absent while there is nothing that the server would take. */
  readonly onSave?: () => void;
  readonly onConnector: () => void;
}

export function PipelineToolbar({ connectionId, pipeline, isNew, onSave, onConnector }: ToolbarProps): ReactNode {
  const server = useConnectionName(connectionId);
  useCommand('run', () => onSave?.(), useInFront() && (isNew || pipeline !== undefined));
  return (
    <div className="bar toolbar pipeline-toolbar">
      <Button
        variant="primary"
        icon={CloudUpload}
        title={`Send the program to be compiled (${shortcutLabel('run')})`}
        disabled={!onSave}
        onClick={onSave}
      >
        {isNew ? 'Create…' : 'Update'}
      </Button>
      {pipeline && <Lifecycle connectionId={connectionId} pipeline={pipeline} />}
      <span className="fill" />
      <Button variant="quiet" icon={Cable} title="Add a source or a sink to the program" onClick={onConnector}>
        Connector…
      </Button>
      {pipeline && <Rows connectionId={connectionId} pipeline={pipeline} />}
      <span className="divider when-roomy" />
      <span className="pipeline-server muted" title={`Server: ${server}`}>
        <Workflow />
        <span className="truncate">{server}</span>
      </span>
    </div>
  );
}
