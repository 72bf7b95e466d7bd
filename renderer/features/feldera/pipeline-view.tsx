import './feldera.css';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { Pipeline } from '../../../shared/feldera.ts';
import { spanOfPlace } from '../../../shared/feldera-places.ts';
import { isAtRest } from '../../../shared/feldera-status.ts';
import type { PipelineTab } from '../../../shared/workspace.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { SqlEditor, type SqlEditorHandle } from '../editor/sql-editor.tsx';
import { ConnectorDialog } from '../feldera-connectors/connector-dialog.tsx';
import { updateTab } from '../tabs/actions.ts';
import { useInFront } from '../tabs/in-front.ts';
import { SavedPanel } from '../workspace/saved-panel.tsx';
import { PipelinePane } from './pipeline-pane.tsx';
import { PipelineToolbar } from './pipeline-toolbar.tsx';
import { problemsOf, withLineFeeds } from './program.ts';
import { SaveDialog, type Saving, saveProgram } from './save-dialog.tsx';
import { usePipeline } from './use-pipeline.ts';

const EXAMPLE =
  'CREATE TABLE scans (depot VARCHAR);\nCREATE MATERIALIZED VIEW busy AS SELECT depot, COUNT(*) AS n FROM scans GROUP BY depot;';

/** For an editor whose text is not the server's. It lies below the text, which must not move as it appears. */
function Difference({ tab, pipeline }: { tab: PipelineTab; pipeline: Pipeline }): ReactNode {
  const { code } = pipeline;
  const load = (): void => updateTab(tab.id, { text: withLineFeeds(code), base: code });
  const isTheirs = code !== tab.base;
  const next = isAtRest(pipeline) ? 'Update sends what the editor holds.' : 'Stop the pipeline to update it.';
  return (
    <Banner
      tone={isTheirs ? 'warning' : 'info'}
      message={isTheirs ? 'The program has been changed on the server.' : 'These edits are not on the server.'}
      hint={next}
    >
      <Button title="Undo brings your text back" onClick={load}>
        Load the server's
      </Button>
    </Banner>
  );
}

export function PipelineView({ tab }: { tab: PipelineTab }): ReactNode {
  const { id, connectionId, name, text, base } = tab;
  const inFront = useInFront();
  const editor = useRef<SqlEditorHandle>(null);
  const [saving, setSaving] = useState<Saving>();
  const [connecting, setConnecting] = useState(false);
  const watched = usePipeline(tab);
  const { pipeline, error, isBehind } = watched;
  const isNew = name === undefined || error?.code === 'UNKNOWN_PIPELINE';
  // The compiler's places fit only the text that it was given.
  const compiled = pipeline && withLineFeeds(pipeline.code) === text ? pipeline : undefined;
  const problems = useMemo(() => compiled && problemsOf(compiled), [compiled]);

  const save = async (): Promise<void> => {
    if (isNew) return setSaving({ kind: 'create' });
    const reply = await saveProgram(tab, name, base ?? '');
    if (!reply.ok) setSaving({ kind: 'update', failure: reply.error.code === 'WRITES_OFF' ? undefined : reply.error });
    else if (reply.value.kind === 'conflict') setSaving(reply.value);
  };
  const canSave = text.trim() !== '' && (isNew || (pipeline && !compiled && isAtRest(pipeline)));
  const setText = (changed: string): void => updateTab(id, { text: withLineFeeds(changed) });

  return (
    <div className="column">
      <PipelineToolbar
        connectionId={connectionId}
        pipeline={pipeline}
        isNew={isNew}
        onSave={canSave ? save : undefined}
        onConnector={() => setConnecting(true)}
      />
      {pipeline?.failure !== undefined && (
        <div className="pipeline-failure">
          <Banner tone="error" message={`Its last run failed: ${pipeline.failure}`} />
        </div>
      )}
      <Group className="fill" orientation="vertical" disabled={!inFront}>
        <Panel minSize={100}>
          <div className="column">
            <div className="fill">
              <SqlEditor
                ref={editor}
                label="Program"
                example={EXAMPLE}
                text={text}
                problems={problems}
                onChange={setText}
              />
            </div>
            {pipeline && !compiled && !isBehind && <Difference tab={tab} pipeline={pipeline} />}
          </div>
        </Panel>
        <Separator className="splitter" aria-label="Resize the editor" />
        <SavedPanel name="details" defaultSize={280} minSize={120} groupResizeBehavior="preserve-pixel-size">
          <PipelinePane
            tab={tab}
            watched={watched}
            onShow={compiled && ((place) => editor.current?.select(spanOfPlace(text, place)))}
          />
        </SavedPanel>
      </Group>
      {saving && <SaveDialog key={saving.kind} tab={tab} saving={saving} onNext={setSaving} />}
      {connecting && (
        <ConnectorDialog
          program={text}
          onApply={(program) => {
            setText(program);
            setConnecting(false);
          }}
          onClose={() => setConnecting(false)}
        />
      )}
    </div>
  );
}
