import { type ReactNode, useState } from 'react';
import { isActive } from '../../../shared/run.ts';
import { counted } from '../../../shared/wording.ts';
import { formatShortTime } from '../../lib/format.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { coverageOf } from '../browser/coverage.ts';
import { ExportBanner } from '../export/export-banner.tsx';
import { ListExport } from '../export/list-export.tsx';
import { shortfallsOf } from '../export/shortfalls.ts';
import { describePartitions } from '../query/range-text.ts';
import { ProblemsDialog } from '../status/problems-dialog.tsx';
import type { HistoryRun } from './use-history.ts';

/** What has been looked through, and every way in which a version could have escaped. */
export function HistoryCoverage({ run, onReadAgain }: { run: HistoryRun; onReadAgain: () => void }): ReactNode {
  const { phase, counts, history, notices, incomplete } = run.status;
  const [listing, setListing] = useState(false);
  const partitions = history?.partitions ?? [];
  const { heldBack, unreadable, oldestTime, trimmed } = coverageOf(partitions);
  const reading = isActive(phase);
  const versions = history?.versions ?? 0;
  const shortfalls = shortfallsOf(run.status);
  const gaps = [
    phase.kind === 'stopped' && 'The read was stopped early.',
    phase.kind === 'failed' && versions > 0 && `The read ended early. ${phase.error.message}`,
    incomplete,
  ].filter(Boolean);
  const warnings = [
    phase.kind === 'waiting' && phase.reason,
    gaps.length > 0 && `Versions may be missing. ${gaps.join(' ')}`,
    phase.kind === 'done' && history?.own === undefined && 'The record that you chose is no longer there.',
    unreadable.length > 0 && `Riffle cannot read ${describePartitions(unreadable)}.`,
    heldBack > 0 && `An open transaction holds back ${counted(heldBack, 'offset')}.`,
    ...notices,
  ];
  return (
    <section className="history-coverage" aria-label="Coverage">
      {warnings.map((warning) => warning && <Banner key={warning} tone="warning" message={warning} />)}
      {counts.undecodable > 0 && (
        <Banner
          tone="warning"
          message={`${counted(counts.undecodable, 'record')} could not be decoded, and may be missing here.`}
        >
          <Button onClick={() => setListing(true)}>List them</Button>
        </Banner>
      )}
      <ExportBanner tabId={run.id} />
      <div className="actions figures">
        <p className="fill">
          <strong>
            {counted(versions, 'version')}
            {reading && ' so far'}
          </strong>{' '}
          <span className="muted">
            in {phase.kind === 'done' && shortfalls.length === 0 && 'all '}
            {counted(counts.read, 'record')}
            {partitions.length > 1 && ` of ${counted(partitions.length, 'partition')}`}
            {oldestTime !== undefined && `, from ${formatShortTime(oldestTime)}`}.
            {trimmed && ' Earlier records have been deleted.'}
          </span>
        </p>
        {reading && <progress aria-label="History progress" value={phase.kind === 'reading' ? phase.fraction : 0} />}
        <ListExport
          list={versions > 0 ? { runId: run.id, title: 'history', noun: 'version', shortfalls } : undefined}
          description="Saves every version that was found, oldest first."
        />
        <Button onClick={reading ? () => window.riffle.call('run.stop', { runId: run.id }) : onReadAgain}>
          {reading ? 'Stop' : 'Read again'}
        </Button>
      </div>
      {listing && (
        <ProblemsDialog run={{ ...run, kind: 'browse' }} kind="undecodable" onClose={() => setListing(false)} />
      )}
    </section>
  );
}
