import { ArrowDownToLine, ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { CaseDraft } from '../../../shared/testbench.ts';
import { Button } from '../../ui/button.tsx';
import { Editor } from '../editor/editor.tsx';
import { useInFront } from '../tabs/in-front.ts';
import { SavedPanel } from '../workspace/saved-panel.tsx';
import type { Check } from './checks.ts';
import { Pane } from './pane.tsx';
import { RecordsEditor } from './records-editor.tsx';

interface CaseEditorsProps {
  readonly draft: CaseDraft;
  readonly check?: Check;
  readonly onChange: (change: Partial<CaseDraft>) => void;
  readonly onCapture: () => void;
  readonly onAccept: (actual: string) => void;
}

export function CaseEditors({ draft, check, onChange, onCapture, onAccept }: CaseEditorsProps): ReactNode {
  const inFront = useInFront();
  // A refusal's span, and the records that were written, only fit what was run.
  const ranAsIs = check?.draft.statements === draft.statements ? check : undefined;
  const actual =
    ranAsIs?.draft.inputs === draft.inputs && ranAsIs.result.kind === 'ran' ? ranAsIs.result.actual : undefined;
  return (
    <Group disabled={!inFront}>
      <SavedPanel name="statements" minSize={200}>
        <Pane title="Statements">
          <Editor
            key={draft.id}
            initialText={draft.statements}
            runError={ranAsIs?.result.kind === 'refused' ? ranAsIs.result.error : undefined}
            onChange={(statements) => onChange({ statements })}
          />
        </Pane>
      </SavedPanel>
      <Separator className="splitter" aria-label="Resize the statements" />
      <Panel minSize={280}>
        <Group orientation="vertical" disabled={!inFront}>
          <SavedPanel name="inputs" defaultSize="55%" minSize={70}>
            <Pane
              title="Input records"
              tools={
                <Button variant="quiet" icon={ArrowDownToLine} title="Add a topic's newest records" onClick={onCapture}>
                  Capture…
                </Button>
              }
            >
              <RecordsEditor
                key={draft.id}
                label="Input records"
                example='{"topic": "a_topic", "key": "a", "value": {"total": 5}}'
                text={draft.inputs}
                onChange={(inputs) => onChange({ inputs })}
              />
            </Pane>
          </SavedPanel>
          <Separator className="splitter" aria-label="Resize the input records" />
          <Panel minSize={70}>
            <Pane
              title="Expected records"
              tools={
                <>
                  <label className="expect-refusal" title="The case passes only if the statements are refused">
                    <input
                      type="checkbox"
                      checked={draft.refusal !== undefined}
                      onChange={({ target }) => onChange({ refusal: target.checked ? '{}' : undefined })}
                    />
                    Expect a refusal
                  </label>
                  <Button
                    variant="quiet"
                    icon={ClipboardCheck}
                    title="Expect what the last run wrote"
                    disabled={actual === undefined}
                    onClick={() => onAccept(actual ?? '')}
                  >
                    Use actual
                  </Button>
                </>
              }
            >
              <RecordsEditor
                key={draft.id}
                label="Expected records"
                example='{"topic": "RESULT", "key": "a", "value": {"total": 5}}'
                text={draft.outputs}
                onChange={(outputs) => onChange({ outputs })}
              />
            </Pane>
          </Panel>
        </Group>
      </Panel>
    </Group>
  );
}
