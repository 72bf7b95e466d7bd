import type { ReactNode } from 'react';
import type { RunStatus } from '../../../shared/run.ts';
import { Banner } from '../../ui/banner.tsx';
import { gapsOf } from './shortfalls.ts';

export function IncompleteBanner({ shortfalls }: { shortfalls: readonly string[] }): ReactNode {
  return (
    shortfalls.length > 0 && <Banner tone="warning" message={`The result is incomplete. ${shortfalls.join(' ')}`} />
  );
}

/** Above a result that lacks rows. The `children` are the buttons for a run that has failed. */
export function GapsBanner({ status, children }: { status: RunStatus; children?: ReactNode }): ReactNode {
  const { phase, rowCount } = status;
  const gaps = gapsOf(status);
  if (phase.kind !== 'failed' || rowCount === 0) return <IncompleteBanner shortfalls={gaps} />;
  const subject = status.browse || status.events ? 'read' : 'run';
  const message = [`The ${subject} ended early, so the result is incomplete.`, phase.error.message, ...gaps].join(' ');
  return (
    <Banner tone="error" message={message} hint={phase.error.hint}>
      {children}
    </Banner>
  );
}
