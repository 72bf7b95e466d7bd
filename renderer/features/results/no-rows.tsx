import { CirclePause, HardDriveDownload, Radio, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { assertNever } from '../../../shared/errors.ts';
import { readsSnapshots } from '../../../shared/language.ts';
import type { RunStatus } from '../../../shared/run.ts';
import { counted } from '../../../shared/wording.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx';
import { EnterSecretsButton } from '../connections/enter-secrets-button.tsx';
import { StartAndListen } from '../feldera-views/start-and-listen.tsx';
import { EditFileButton } from '../files/edit-file-button.tsx';
import { type Run, startRun } from '../runs/store.ts';
import { AllowAndRun } from '../writes/switches.tsx';

function describeCoverage({ counts, server, phase }: RunStatus): string {
  if (!server) {
    return counts.read === 0
      ? 'The range holds no records.'
      : `${counted(counts.read, 'record')} read, and none gave a row.`;
  }
  if (counts.read > 0) return 'Every row that the server sent has since been deleted.';
  return phase.kind === 'live'
    ? 'The query is running on the server, and has given no row yet.'
    : 'The server sent none.';
}

function describePipeline({ counts, shape, phase }: RunStatus): string {
  if (shape?.kind === 'table' && counts.read > 0) return 'Every row that the server sent has since been deleted.';
  return phase.kind === 'live'
    ? 'Rows show as the pipeline makes them. A paused one makes none.'
    : 'The server sent none.';
}

/** Why a run has nothing to show. */
export function NoRows({ tabId, run }: { tabId: string; run: Run }): ReactNode {
  const { phase, counts } = run.status;
  const server = run.status.server ?? run.query.feldera;
  const coverage = (run.query.feldera ? describePipeline : describeCoverage)(run.status);
  switch (phase.kind) {
    case 'starting':
      // Snapshots may need no connection.
      if (!server && readsSnapshots(run.query.language)) return <LoadingState label="Running…" />;
      return <LoadingState label={server ? 'Waiting for the server…' : 'Connecting…'} />;
    case 'waiting':
      return <LoadingState label="Waiting…" />;
    case 'reading':
      return <LoadingState label="Reading…" />;
    case 'live':
      return (
        <EmptyState icon={Radio} title={run.query.feldera ? 'Listening' : 'Waiting for new records'} hint={coverage} />
      );
    case 'stopped':
      return (
        <EmptyState
          icon={SearchX}
          title="Stopped before the first row"
          hint={server ? coverage : `${counted(counts.read, 'record')} read.`}
        />
      );
    case 'done':
      return <EmptyState icon={SearchX} title="No rows" hint={coverage} />;
    case 'failed':
      if (phase.error.code === 'WRITES_OFF') {
        return (
          <ErrorState error={phase.error} text={run.query.text}>
            <AllowAndRun tabId={tabId} run={run} />
          </ErrorState>
        );
      }
      if (phase.error.code === 'PIPELINE_STOPPED') {
        return (
          <EmptyState icon={CirclePause} title={phase.error.message} hint={phase.error.hint}>
            <StartAndListen tabId={tabId} run={run} />
          </EmptyState>
        );
      }
      if (phase.error.code !== 'LARGE_READ') {
        return (
          <ErrorState error={phase.error} text={run.query.text}>
            <EnterSecretsButton connectionId={run.connectionId} error={phase.error} />
            <EditFileButton error={phase.error} />
          </ErrorState>
        );
      }
      return (
        <EmptyState icon={HardDriveDownload} title={phase.error.message} hint={phase.error.hint}>
          <Button onClick={() => startRun(tabId, run.connectionId, run.query, { allowLargeRead: true })}>
            Read anyway
          </Button>
        </EmptyState>
      );
    default:
      return assertNever(phase);
  }
}
