import './testbench.css';
import { FolderOpen, Play, Save, Square } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { Capture, CaseDraft } from '../../../shared/testbench.ts';
import { counted } from '../../../shared/wording.ts';
import type { TestTab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { useInFront } from '../tabs/in-front.ts';
import { SavedPanel } from '../workspace/saved-panel.tsx';
import { openTestFile, updateCase, updateTest } from './actions.ts';
import { CaptureDialog } from './capture-dialog.tsx';
import { CaseEditors } from './case-editors.tsx';
import { CasePicker } from './case-picker.tsx';
import { type Check, checkOf } from './checks.ts';
import { TestResultPane } from './result-pane.tsx';
import { useJob } from './use-job.ts';

type Notice = Pick<ComponentProps<typeof Banner>, 'tone' | 'message' | 'hint'>;

export function TestView({ tab }: { tab: TestTab }): ReactNode {
  const inFront = useInFront();
  const job = useJob('test.run');
  const [checks, setChecks] = useState<readonly Check[]>([]);
  const [notice, setNotice] = useState<Notice>();
  const [capturing, setCapturing] = useState(false);
  const current = tab.cases.find(({ id }) => id === tab.caseId) ?? (tab.cases[0] as CaseDraft);
  const edit = (change: Partial<CaseDraft>): void => updateCase(tab.id, current.id, change);

  async function run(cases = tab.cases): Promise<void> {
    setChecks([]);
    setNotice(undefined);
    const reply = await job.start({ cases });
    if (reply?.ok) setChecks(reply.value.map((result, index) => ({ draft: cases[index] as CaseDraft, result })));
    else if (reply) setNotice({ tone: 'error', ...reply.error });
  }

  function accept(actual: string): void {
    const accepted = { ...current, outputs: actual, refusal: undefined };
    edit(accepted);
    void run(tab.cases.map((each) => (each === current ? accepted : each)));
  }

  function addCaptured({ lines, notices }: Capture): void {
    edit({ inputs: [current.inputs.trimEnd(), ...lines].filter(Boolean).join('\n') });
    const tone = notices.length > 0 || lines.length === 0 ? 'warning' : 'good';
    setNotice({ tone, message: `Captured ${counted(lines.length, 'record')}.`, hint: notices.join(' ') });
  }

  async function save(): Promise<void> {
    const reply = await window.riffle.call('test.save', {
      cases: tab.cases,
      others: tab.others,
      suggestedName: tab.title,
    });
    if (!reply.ok) setNotice({ tone: 'error', ...reply.error });
    else if (reply.value)
      setNotice({ tone: 'good', message: `Saved ${reply.value}.`, hint: 'Run it anywhere with: riffle test FILE' });
  }

  useCommand('run', () => void run(), inFront);
  useCommand('stop', job.stop, inFront && job.running);
  useCommand('save', () => void save(), inFront);

  return (
    <div className="column">
      <div className="bar toolbar">
        <Button
          variant="primary"
          icon={Play}
          title={`Run every case, with no broker (${shortcutLabel('run')})`}
          onClick={() => run()}
        >
          Run
        </Button>
        <Button icon={Square} title={`Stop (${shortcutLabel('stop')})`} disabled={!job.running} onClick={job.stop}>
          Stop
        </Button>
        <span className="divider" />
        <CasePicker tab={tab} current={current} checks={checks} />
        <span className="fill" />
        <Button variant="quiet" icon={FolderOpen} title="Open a test file in a new tab" onClick={openTestFile}>
          Open…
        </Button>
        <Button
          variant="quiet"
          icon={Save}
          title={`Save a file for riffle test (${shortcutLabel('save')})`}
          onClick={save}
        >
          Save as…
        </Button>
      </div>
      {notice && <Banner {...notice} onDismiss={() => setNotice(undefined)} />}
      <Group className="fill" orientation="vertical" disabled={!inFront}>
        <SavedPanel name="case" defaultSize="60%" minSize={160}>
          <CaseEditors
            draft={current}
            check={checkOf(current, checks)}
            onChange={edit}
            onCapture={() => setCapturing(true)}
            onAccept={accept}
          />
        </SavedPanel>
        <Separator className="splitter" aria-label="Resize the result" />
        <Panel minSize={120}>
          <TestResultPane tab={tab} current={current} checks={checks} running={job.running} />
        </Panel>
      </Group>
      {capturing && (
        <CaptureDialog
          connectionId={tab.connectionId}
          statements={current.statements}
          onConnection={(connectionId) => updateTest(tab.id, () => ({ connectionId }))}
          onCapture={addCaptured}
          onClose={() => setCapturing(false)}
        />
      )}
    </div>
  );
}
