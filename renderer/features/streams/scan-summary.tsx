import type { ReactNode } from 'react';
import type { ScanCoverage, ScanMark } from '../../../shared/events.ts';
import { counted } from '../../../shared/wording.ts';
import { formatShortTime } from '../../lib/format.ts';
import { Button } from '../../ui/button.tsx';
import { Spinner } from '../../ui/states.tsx';
import type { ShownLookUp } from './use-look-up.ts';

function second({ created }: ScanMark): string {
  return formatShortTime(created - (created % 1000));
}

function describe({ examined, oldest, outwards, complete }: ScanCoverage): string {
  if (complete) return `in the whole of $all (${counted(examined, 'event')})`;
  if (!oldest) return 'before any of $all was read';
  if (outwards && !outwards.atEnd) {
    const start = outwards.atStart ? 'its start' : second(oldest);
    return `in ${counted(examined, 'event')} of $all, from ${start} to ${second(outwards.newest)}`;
  }
  return `in the newest ${counted(examined, 'event')} of $all, back to ${second(oldest)}`;
}

interface ScanSummaryProps extends Pick<ShownLookUp, 'phase' | 'coverage' | 'further' | 'stop'> {
  readonly children: ReactNode;
}

/** Above what a look-up has found, which `children` counts: where it has looked, and the way to stop or go on. */
export function ScanSummary({ phase, coverage, further, stop, children }: ScanSummaryProps): ReactNode {
  const scanning = phase.kind === 'scanning';
  const covered = scanning && !coverage.oldest ? 'so far' : describe(coverage);
  const furtherLabel = coverage.outwards?.atEnd === false ? 'Look further' : 'Look further back';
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
