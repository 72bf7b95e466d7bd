import type { ReactNode } from 'react';
import { missesTableRows, NEWER_ROWS, readsStream } from '../../../shared/plan.ts';
import { counted } from '../../../shared/wording.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { GapsBanner } from '../export/incomplete-banner.tsx';
import { type Run, startRun } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { AllowAndRun } from '../writes/switches.tsx';

export function ResultNotices({ tabId, run }: { tabId: string; run: Run }): ReactNode {
  const { phase, shape, notices, plan } = run.status;
  const { from, to } = run.query.range;
  const runWith = (settings: Partial<Pick<QueryTab, 'range' | 'currentState'>>): void => {
    updateTab(tabId, settings);
    // Sending is never repeated unasked.
    void startRun(tabId, run.connectionId, { ...run.query, ...settings, toTopic: undefined });
  };
  return (
    <div className="result-notices">
      <GapsBanner status={run.status}>
        {phase.kind === 'failed' && phase.error.code === 'WRITES_OFF' && <AllowAndRun tabId={tabId} run={run} />}
      </GapsBanner>
      {phase.kind === 'waiting' && <Banner tone="warning" message={phase.reason} />}
      {/* A topic opens on its newest records, and a GROUP BY typed into that tab would pass for the whole topic's. */}
      {shape?.kind === 'table' && from.kind === 'newest' && readsStream(plan) && (
        <Banner
          tone="warning"
          message={`This aggregate covers only the newest ${counted(from.count, 'record')}${to.kind === 'live' ? ' and those that arrived since' : ''}.`}
        >
          <Button onClick={() => runWith({ range: { ...run.query.range, from: { kind: 'start' } } })}>
            Use everything
          </Button>
        </Banner>
      )}
      {notices.map((notice) => (
        <Banner key={notice} tone="info" message={notice} />
      ))}
      {/* An INSERT would write its records again. */}
      {!run.query.currentState && run.status.written === undefined && missesTableRows(plan) && (
        <Banner tone="info" message={NEWER_ROWS}>
          <Button onClick={() => runWith({ currentState: true })}>Use current tables</Button>
        </Banner>
      )}
    </div>
  );
}
