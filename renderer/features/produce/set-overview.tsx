import type { ReactNode } from 'react';
import type { SetSummary } from '../../../shared/produce.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { formatShortTime } from '../../lib/format.ts';
import { Banner } from '../../ui/banner.tsx';
import { inHumanUnits } from '../topics/config-text.ts';
import type { FixedSet } from './use-fixed-set.ts';

const LISTED_PARTITIONS = 8;
const UNFINISHED = {
  searching: 'The search had not reached its end, so these are only the records that it had found.',
  live: 'These are the records that had arrived. Later ones are not sent.',
};

function describePartitions({ partitions }: SetSummary): string {
  const listed = partitions
    .slice(0, LISTED_PARTITIONS)
    .map(({ partition, count }) => `${partition}: ${groupDigits(count)}`);
  const more = partitions.length - listed.length;
  return [...listed, ...(more > 0 ? [`${groupDigits(more)} more`] : [])].join(' · ');
}

export function SetOverview({ set, busyLabel }: { set: FixedSet; busyLabel: string }): ReactNode {
  if (set.kind === 'failed') return <Banner tone="error" message={set.error.message} hint={set.error.hint} />;
  if (set.kind === 'fixing') {
    return (
      <div className="set-overview actions muted">
        {busyLabel} <progress aria-label={busyLabel} value={set.fraction} />
      </div>
    );
  }
  const { summary } = set;
  const { count, bytes, aborted, unfinished, partial, times, samples } = summary;
  return (
    <>
      <div className="set-overview">
        <dl>
          <dt>Records</dt>
          <dd>
            <strong>{groupDigits(count)}</strong> · {inHumanUnits('.bytes', String(bytes)) ?? counted(bytes, 'byte')}
            {aborted > 0 && ` · ${groupDigits(aborted)} left out, of aborted or open transactions`}
          </dd>
          {summary.partitions.length > 0 && (
            <>
              <dt>By partition</dt>
              <dd>{describePartitions(summary)}</dd>
            </>
          )}
          {times && (
            <>
              <dt>Timestamps</dt>
              <dd>
                {formatShortTime(times.earliest)} to {formatShortTime(times.latest)}
              </dd>
            </>
          )}
        </dl>
        <table aria-label="The first records">
          <thead>
            <tr>
              <th scope="col">From</th>
              <th scope="col">Key</th>
              <th scope="col">Value</th>
            </tr>
          </thead>
          <tbody>
            {samples.map(({ place, key, value }) => (
              <tr key={place}>
                <th scope="row">{place}</th>
                <td className="truncate">{key ?? <i>null</i>}</td>
                <td className="truncate">{value ?? <i>tombstone</i>}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {partial && (
        <Banner
          tone="warning"
          message="The browser's range leaves out older records of the topic."
          hint="To resend those too, widen it first."
        />
      )}
      {unfinished && <Banner tone={unfinished === 'live' ? 'info' : 'warning'} message={UNFINISHED[unfinished]} />}
    </>
  );
}
