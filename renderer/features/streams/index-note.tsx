import type { ReactNode } from 'react';
import type { FoundStreams } from '../../../shared/calls/streams.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';

/** What the system projections have added to a scan that has not covered the log. */
export function IndexNote({ found: { indexes, fromIndexes } }: { found: FoundStreams }): ReactNode {
  const used = indexes.filter(({ state }) => state !== 'absent');
  const failed = used.find(({ error }) => error);
  if (failed)
    return <Banner tone="warning" message={`${failed.stream} could not be read.`} hint={failed.error?.message} />;
  if (used.length === 0) return null;
  const names = used.map(({ stream, state }) => (state === 'whole' ? stream : `the newest part of ${stream}`));
  return (
    <p className="index-note muted" role="status">
      {fromIndexes > 0 ? `The last ${groupDigits(fromIndexes)} are from` : 'No other match is in'} {names.join(' and ')}
      , which a system projection writes and may not have kept up to date.
    </p>
  );
}
