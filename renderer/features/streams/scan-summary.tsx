import type { ReactNode } from 'react';
import type { ScanCoverage } from '../../../shared/events.ts';
import { counted } from '../../../shared/wording.ts';
import { formatShortTime } from '../../lib/format.ts';
import { Button } from '../../ui/button.tsx';
import { Spinner } from '../../ui/states.tsx';
import type { ShownLookUp } from './use-look-up.ts';

function describe({ examined, oldest, complete }: ScanCoverage): string {
  if (complete) return `in the whole of $all (${counted(examined, 'event')})`;
  if (!oldest) return 'before any of $all was read';
  return `in the newest ${counted(examined, 'event')} of $all, back to ${formatShortTime(oldest.created - (oldest.created % 1000))}`;
}

interface ScanSummaryProps extends Pick<ShownLookUp, 'phase' | 'coverage' | 'further' | 'stop'> {
  /** For a look-up that does not go back from the end, as is `furtherLabel`. */
  readonly covered?: string;
  readonly furtherLabel?: string;
  readonly children: ReactNode;
}

/** Above what a look-up has found, which `children` counts: where it has looked, and the way to stop or go on. */
export function ScanSummary({
  phase,
  coverage,
  further,
  stop,
  covered = phase.kind === 'scanning' && !coverage.oldest ? 'so far' : describe(coverage),
  furtherLabel = 'Look further back',
  children,
}: ScanSummaryProps): ReactNode {
  const scanning = phase.kind === 'scanning';
  return (
    <section className="bar slim search-summary" aria-label="Coverage" data-partial={!scanning && !coverage.complete}>
      <strong>{children}</strong>
      <span className="muted truncate" title={covered}>
        {covered}
      </span>
      {scanning && <Spinner />}
      <span className="fill" />
      {scanning && <Button onClick={stop}>Stop looking</Button>}
      {!scanning && !coverage.complete && (
        <Button onClick={further}>{phase.kind === 'failed' ? 'Try again' : furtherLabel}</Button>
      )}
    </section>
  );
}
