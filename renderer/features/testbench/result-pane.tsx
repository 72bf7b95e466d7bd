import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CaseDraft } from '../../../shared/testbench.ts';
import { counted } from '../../../shared/wording.ts';
import type { TestTab } from '../../../shared/workspace.ts';
import { shortcutLabel } from '../../lib/commands.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, LoadingState } from '../../ui/states.tsx';
import { openExampleTest, updateTest } from './actions.ts';
import { CaseResultView } from './case-result.tsx';
import { type Check, checkOf, verdictOf } from './checks.ts';
import { Pane } from './pane.tsx';

interface ResultPaneProps {
  readonly tab: TestTab;
  readonly current: CaseDraft;
  readonly checks: readonly Check[];
  readonly running: boolean;
}

export function TestResultPane({ tab, current, checks, running }: ResultPaneProps): ReactNode {
  const check = checkOf(current, checks);
  const verdict = verdictOf(current, checks);
  const fromCurrent = [...tab.cases.slice(tab.cases.indexOf(current) + 1), ...tab.cases];
  const nextFailed = fromCurrent.find((draft) => verdictOf(draft, checks) === 'Failed');
  return (
    <Pane
      title="Result"
      note={
        <span className="verdict" role="status" data-verdict={verdict}>
          {verdict === 'Changed' ? 'Changed since this run' : verdict}
        </span>
      }
      tools={
        tab.cases.length > 1 &&
        checks.length > 0 && (
          <>
            <span className="muted">
              {tab.cases.filter((draft) => verdictOf(draft, checks) === 'Passed').length} of{' '}
              {counted(tab.cases.length, 'case')} passed
            </span>
            {nextFailed && nextFailed !== current && (
              <Button variant="quiet" onClick={() => updateTest(tab.id, () => ({ caseId: nextFailed.id }))}>
                Next failure
              </Button>
            )}
          </>
        )
      }
    >
      <div className="diff" key={current.id}>
        {running ? (
          <LoadingState label="Running…" />
        ) : check ? (
          <CaseResultView result={check.result} statements={check.draft.statements} />
        ) : (
          <NotRun blank={current.statements.trim() === ''} />
        )}
      </div>
    </Pane>
  );
}

function NotRun({ blank }: { blank: boolean }): ReactNode {
  const hint = (
    <>
      <kbd>{shortcutLabel('run')}</kbd> feeds the input records to the statements, and compares what they write with the
      expected records.
    </>
  );
  return (
    <EmptyState icon={ClipboardCheck} title="Test statements with no broker" hint={hint}>
      {blank && <Button onClick={openExampleTest}>Open the movies example</Button>}
    </EmptyState>
  );
}
