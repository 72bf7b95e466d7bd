import './query.css';
import { type ReactNode, useRef, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { QueryTab } from '../../../shared/workspace.ts';
import { useConnections } from '../connections/store.ts';
import { Editor, type EditorHandle } from '../editor/editor.tsx';
import { ExportBanner } from '../export/export-banner.tsx';
import { GeneratedKsql } from '../fluent/generated-ksql.tsx';
import { LanguageSwitch } from '../fluent/language-switch.tsx';
import { WithInspector } from '../results/with-inspector.tsx';
import { useRun } from '../runs/store.ts';
import { StatusBar } from '../status/status-bar.tsx';
import { updateTab } from '../tabs/actions.ts';
import { useInFront } from '../tabs/in-front.ts';
import { SavedPanel } from '../workspace/saved-panel.tsx';
import { hasJoin } from './join-switch.tsx';
import { languageOf, runTab } from './run-tab.ts';
import { Toolbar } from './toolbar.tsx';

const EDITOR_HEIGHT = 176;
/** A tab that opens on a topic is there for its rows. */
const ONE_LINER_HEIGHT = 96;

export function QueryView({ tab }: { tab: QueryTab }): ReactNode {
  const connection = useConnections().find(({ id }) => id === tab.connectionId);
  const adHoc = connection?.kind === 'feldera';
  const language = languageOf(tab);
  const { variables } = tab;
  const known = adHoc ? undefined : connection?.id;
  const inFront = useInFront();
  const editor = useRef<EditorHandle>(null);
  // The error's span only fits the text that was run.
  const runError = useRun(tab.id, ({ query, status: { phase } }) =>
    phase.kind === 'failed' && query.text === tab.text && (query.language ?? 'ksql') === language
      ? phase.error
      : undefined,
  );
  const [editorHeight] = useState(
    tab.text.trim() && !tab.text.trim().includes('\n') ? ONE_LINER_HEIGHT : EDITOR_HEIGHT,
  );
  const [joins, setJoins] = useState(false);

  const target = (): ReturnType<EditorHandle['target']> =>
    editor.current?.target() ?? { text: tab.text, language, variables };
  const run = (toTopic?: string): void => {
    editor.current?.closeSuggestions();
    runTab(tab, { ...target(), toTopic });
  };

  return (
    <div className="column">
      <Toolbar tab={tab} joins={joins} target={target} onRun={() => run()} onSend={run} />
      <ExportBanner tabId={tab.id} />
      <WithInspector tab={tab}>
        {(result) => (
          <Group orientation="vertical" disabled={!inFront}>
            <SavedPanel name="editor" defaultSize={editorHeight} minSize={60} groupResizeBehavior="preserve-pixel-size">
              <Group disabled={!inFront}>
                <Panel id={`${tab.id}-text`} className="query-text" minSize={160}>
                  <Editor
                    ref={editor}
                    initialText={tab.text}
                    connectionId={known}
                    language={language}
                    variables={variables}
                    foreignExample={adHoc ? 'SELECT * FROM a_materialized_view LIMIT 100' : undefined}
                    runError={runError}
                    onTarget={(statement) => setJoins(hasJoin(statement, language))}
                    onChange={(text) => updateTab(tab.id, { text })}
                  />
                  {!adHoc && <LanguageSwitch tab={tab} />}
                </Panel>
                {language === 'fluent' && (
                  <>
                    <Separator className="splitter" aria-label="Resize the generated ksql" />
                    <SavedPanel name="ksql" id={`${tab.id}-ksql`} defaultSize="40%" minSize={180}>
                      <GeneratedKsql tab={tab} connectionId={known} />
                    </SavedPanel>
                  </>
                )}
              </Group>
            </SavedPanel>
            <Separator className="splitter" aria-label="Resize the editor" />
            <Panel minSize={140}>{result}</Panel>
          </Group>
        )}
      </WithInspector>
      <StatusBar tabId={tab.id} />
    </div>
  );
}
