import type { ReactNode } from 'react';
import type { ReadRange } from '../../../shared/range.ts';
import { counted } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { type Run, startRun } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { AllowAndRun } from '../writes/switches.tsx';

export function ResultNotices({ tabId, run }: { tabId: string; run: Run }): ReactNode {
  const { phase, shape, rowCount, notices } = run.status;
  const { from, to } = run.query.range;
  const runOnEverything = (): void => {
    const range: ReadRange = { ...run.query.range, from: { kind: 'start' } };
    updateTab(tabId, { range });
    // Sending is never repeated unasked.
    void startRun(tabId, run.connectionId, { ...run.query, range, toTopic: undefined });
  };
  return (
    <div className="result-notices">
      {phase.kind === 'failed' && rowCount > 0 && (
        <Banner tone="error" message={`The run ended early. ${phase.error.message}`} hint={phase.error.hint}>
          {phase.error.code === 'WRITES_OFF' && <AllowAndRun tabId={tabId} run={run} />}
        </Banner>
      )}
      {phase.kind === 'waiting' && <Banner tone="warning" message={phase.reason} />}
      {/* A topic opens on its newest records, and a GROUP BY typed into that tab would pass for the whole topic's. */}
      {shape?.kind === 'table' && from.kind === 'newest' && (
        <Banner
          tone="warning"
          message={`This aggregate covers only the newest ${counted(from.count, 'record')}${to.kind === 'live' ? ' and those that arrived since' : ''}.`}
        >
          <Button onClick={runOnEverything}>Use everything</Button>
        </Banner>
      )}
      {notices.map((notice) => (
        <Banner key={notice} tone="info" message={notice} />
      ))}
    </div>
  );
}
