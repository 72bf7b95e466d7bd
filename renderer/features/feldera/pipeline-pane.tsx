import { Workflow } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { isUp } from '../../../shared/feldera-status.ts';
import type { PipelineTab } from '../../../shared/workspace.ts';
import { shortcutLabel } from '../../lib/commands.ts';
import { Segments } from '../../ui/segments.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { AwaitInputs } from '../feldera-feed/await-inputs.tsx';
import { Asleep } from '../tabs/asleep.tsx';
import { PolledView } from '../tabs/polled-view.tsx';
import { Compilation } from './compilation.tsx';
import { Statistics } from './statistics.tsx';
import type { Watched } from './use-pipeline.ts';

const SECTIONS = ['Compilation', 'Statistics'] as const;

/** Shows at first what suits the pipeline's state. */
function Sections({
  connectionId,
  ...compiled
}: { connectionId: string } & ComponentProps<typeof Compilation>): ReactNode {
  const { pipeline } = compiled;
  const [section, setSection] = useState<(typeof SECTIONS)[number]>(isUp(pipeline) ? 'Statistics' : 'Compilation');
  return (
    <div className="column fill pipeline-sections">
      <div className="bar">
        <Segments label="Show" options={SECTIONS} value={section} onChange={setSection} />
      </div>
      {isUp(pipeline) && <AwaitInputs connectionId={connectionId} pipeline={pipeline.name} />}
      <div className="fill">
        {section === 'Compilation' ? (
          <Compilation {...compiled} />
        ) : (
          <Statistics connectionId={connectionId} status={pipeline} />
        )}
      </div>
    </div>
  );
}

interface PaneProps extends Pick<ComponentProps<typeof Compilation>, 'onShow'> {
  readonly tab: PipelineTab;
  readonly watched: Watched;
}

export function PipelinePane({ tab: { id, connectionId, name }, watched, onShow }: PaneProps): ReactNode {
  const { pipeline, error, refresh } = watched;
  if (name === undefined) {
    const hint = (
      <>
        Write its tables and views, then press <kbd>{shortcutLabel('run')}</kbd> to create it.
      </>
    );
    return <EmptyState icon={Workflow} title="A new pipeline" hint={hint} />;
  }
  if (error?.code === 'UNKNOWN_PIPELINE') {
    const hint = 'Its program is kept in this tab, from which it can be created again.';
    return <EmptyState icon={Workflow} title={`${name} is no longer on the server`} hint={hint} />;
  }
  return (
    <Asleep tabId={id} subject={name}>
      <PolledView connectionId={connectionId} polled={{ value: pipeline, error, refresh }} subject={name}>
        {(value) => <Sections key={String(isUp(value))} connectionId={connectionId} pipeline={value} onShow={onShow} />}
      </PolledView>
    </Asleep>
  );
}
