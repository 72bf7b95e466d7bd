import './query.css';
import { type ReactNode, useRef, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { Row } from '../../../shared/result.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { useConnections } from '../connections/store.ts';
import { Editor, type EditorHandle } from '../editor/editor.tsx';
import { ExportBanner } from '../export/export-banner.tsx';
import { GeneratedKsql } from '../fluent/generated-ksql.tsx';
import { LanguageSwitch } from '../fluent/language-switch.tsx';
import { RowInspector } from '../inspector/row-inspector.tsx';
import { useInspecting } from '../profiles/use-inspecting.ts';
import { ResultPane } from '../results/result-pane.tsx';
import { resultKey, startRun, useRun } from '../runs/store.ts';
import { StatusBar } from '../status/status-bar.tsx';
import { updateTab } from '../tabs/actions.ts';
import { useInFront } from '../tabs/in-front.ts';
import { hasJoin } from './join-switch.tsx';
import { Toolbar } from './toolbar.tsx';

const EDITOR_HEIGHT = 176;
/** A tab that opens on a topic is there for its rows. */
const ONE_LINER_HEIGHT = 96;

export function QueryView({ tab }: { tab: QueryTab }): ReactNode {
  const { language = 'ksql', variables } = tab;
  const inFront = useInFront();
  const editor = useRef<EditorHandle>(null);
  const currentResult = useRun(tab.id, resultKey);
  // The error's span only fits the text that was run.
  const runError = useRun(tab.id, ({ query, status: { phase } }) =>
    phase.kind === 'failed' && query.text === tab.text && (query.language ?? 'ksql') === language
      ? phase.error
      : undefined,
  );
  const [selection, setSelection] = useState<{ result?: string; row: Row }>();
  const [editorHeight] = useState(
    tab.text.trim() && !tab.text.trim().includes('\n') ? ONE_LINER_HEIGHT : EDITOR_HEIGHT,
  );
  const [joins, setJoins] = useState(false);
  const connection = useConnections().find(({ id }) => id === tab.connectionId);
  const [inspecting, setInspecting] = useInspecting(tab.id);
  const selectedRow = selection?.result === currentResult ? selection?.row : undefined;

  const target = (): ReturnType<EditorHandle['target']> =>
    editor.current?.target() ?? { text: tab.text, language, variables };
  const run = (toTopic?: string): void =>
    void startRun(tab.id, tab.connectionId, {
      ...target(),
      range: tab.range,
      properties: tab.properties,
      timeField: tab.timeField,
      toTopic,
      snapshots: tab.snapshots,
      currentState: tab.currentState,
    });

  return (
    <div className="column">
      <Toolbar tab={tab} joins={joins} target={target} onRun={() => run()} onSend={run} />
      <ExportBanner tabId={tab.id} />
      <Group className="fill" disabled={!inFront}>
        <Panel id={`${tab.id}-work`} minSize={320}>
          <Group orientation="vertical" disabled={!inFront}>
            <Panel defaultSize={editorHeight} minSize={60} groupResizeBehavior="preserve-pixel-size">
              <Group disabled={!inFront}>
                <Panel id={`${tab.id}-text`} className="query-text" minSize={160}>
                  <Editor
                    ref={editor}
                    initialText={tab.text}
                    connectionId={connection?.id}
                    language={language}
                    variables={variables}
                    runError={runError}
                    onTarget={(statement) => setJoins(hasJoin(statement, language))}
                    onChange={(text) => updateTab(tab.id, { text })}
                  />
                  <LanguageSwitch tab={tab} />
                </Panel>
                {language === 'fluent' && (
                  <>
                    <Separator className="splitter" aria-label="Resize the generated ksql" />
                    <Panel id={`${tab.id}-ksql`} defaultSize="40%" minSize={180}>
                      <GeneratedKsql tab={tab} connectionId={connection?.id} />
                    </Panel>
                  </>
                )}
              </Group>
            </Panel>
            <Separator className="splitter" aria-label="Resize the editor" />
            <Panel minSize={140}>
              <ResultPane
                tab={tab}
                inspecting={selectedRow && inspecting}
                onInspect={setInspecting}
                onSelect={(row) => setSelection({ result: currentResult, row })}
              />
            </Panel>
          </Group>
        </Panel>
        {selectedRow && inspecting && (
          <>
            <Separator className="splitter" aria-label="Resize the inspector" />
            <Panel id={`${tab.id}-inspector`} defaultSize={360} minSize={240} groupResizeBehavior="preserve-pixel-size">
              <RowInspector tab={tab} row={selectedRow} onClose={() => setInspecting(false)} />
            </Panel>
          </>
        )}
      </Group>
      <StatusBar tabId={tab.id} />
    </div>
  );
}
