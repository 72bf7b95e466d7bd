import { readsSnapshots } from '../../../shared/language.ts';
import './status.css';
import { type ReactNode, useState } from 'react';
import { readsStream } from '../../../shared/plan.ts';
import type { ReadRange } from '../../../shared/range.ts';
import { isActive, type RecordProblem, type RunPhase, type RunStatus, type ServerStatus } from '../../../shared/run.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { formatCompact, formatTime, timeZone } from '../../lib/format.ts';
import { lastingShortfallsOf } from '../export/shortfalls.ts';
import { describeRangeAndPartitions } from '../query/range-text.ts';
import { type AnyRun, type Run, useRun } from '../runs/store.ts';
import { ProblemsDialog } from './problems-dialog.tsx';

const PHASE_NAMES: Record<RunPhase['kind'], string> = {
  starting: 'Starting',
  reading: 'Reading',
  live: 'Live',
  waiting: 'Waiting',
  done: 'Done',
  stopped: 'Stopped',
  failed: 'Failed',
};

export function StatusBar({ tabId }: { tabId: string }): ReactNode {
  const run = useRun(tabId, (whole) => whole);
  return (
    <StatusFrame run={run} phaseName={run && pipelinePhaseName(run)}>
      {run?.status.shape && run.status.plan.length > 0 && <RecordFigures key={run.id} run={run} />}
      {run && readsSnapshots(run.query.language) && <SnapshotFigures key={run.id} run={run} />}
      {run?.status.server && <ServerFigures status={run.status} server={run.status.server} />}
      {run?.query.feldera && <PipelineFigures run={run} />}
    </StatusFrame>
  );
}

/** A view's changes end only with its pipeline. */
function pipelinePhaseName({ query, status: { phase } }: Run): string | undefined {
  const isStopped = phase.kind === 'failed' ? phase.error.code === 'PIPELINE_STOPPED' : phase.kind === 'done';
  return query.feldera?.listen && isStopped ? 'Pipeline stopped' : undefined;
}

function felderaOf(run: AnyRun | undefined): Run['query']['feldera'] {
  return run?.kind === 'query' ? run.query.feldera : undefined;
}

interface StatusFrameProps {
  readonly run: AnyRun | undefined;
  /** Where the run can say more exactly what it is doing. */
  readonly phaseName?: string;
  readonly children: ReactNode;
}

export function StatusFrame({ run, phaseName, children }: StatusFrameProps): ReactNode {
  const phase = run?.status.phase;
  const shortfalls = run && lastingShortfallsOf(run.status).join(' ');
  const paused = phase && isActive(phase) && run.status.browse?.paused;
  return (
    <section className="status-bar figures" aria-label="Run status">
      <span className="phase" role="status" data-phase={paused ? 'waiting' : phase?.kind}>
        {phaseName ?? (paused ? 'Paused' : phase ? PHASE_NAMES[phase.kind] : 'Ready')}
      </span>
      {/* A server does not say how many rows are to come. */}
      {phase?.kind === 'reading' && !run?.status.server && !felderaOf(run) && (
        <>
          <progress aria-label="Read progress" value={phase.fraction} />
          <span>{Math.floor(phase.fraction * 100)}%</span>
        </>
      )}
      {run?.status.shape && <RunFigures run={run} />}
      {shortfalls && (
        <span className="status-incomplete" title={shortfalls}>
          Incomplete
        </span>
      )}
      {children}
    </section>
  );
}

function RunFigures({ run }: { run: AnyRun }): ReactNode {
  const { phase, rowCount, recordsPerSecond, elapsedMs, server, shape } = run.status;
  const rate = Math.round(recordsPerSecond);
  if (run.kind === 'stream') {
    return (
      <>
        <strong>{counted(rowCount, 'event')}</strong>
        <span className="fill truncate">{rate > 0 && `${formatCompact(rate)}/s`}</span>
      </>
    );
  }
  const feldera = felderaOf(run);
  const unit = feldera?.listen
    ? 'change'
    : !(server || feldera)
      ? 'record'
      : shape?.kind === 'table'
        ? 'update'
        : 'row';
  return (
    <>
      <strong>{counted(rowCount, 'row')}</strong>
      <span className="fill truncate">
        {isActive(phase) && (rate > 0 || !run.status.snapshots)
          ? `${formatCompact(rate)} ${unit}${rate === 1 ? '' : 's'}/s`
          : `${(elapsedMs / 1000).toFixed(2)} s`}
      </span>
    </>
  );
}

function ServerFigures({ status, server }: { status: RunStatus; server: ServerStatus }): ReactNode {
  const { shape, counts } = status;
  const { reached, statementCount } = server;
  return (
    <>
      {statementCount > 1 && reached > 0 && (
        <span>
          Statement {groupDigits(reached)} of {groupDigits(statementCount)}
        </span>
      )}
      {shape?.kind === 'table' && <Count count={counts.read} label={counts.read === 1 ? 'update' : 'updates'} />}
    </>
  );
}

function PipelineFigures({ run }: { run: Run }): ReactNode {
  const { shape, counts } = run.status;
  return shape?.kind === 'table' && <Count count={counts.read} label={counts.read === 1 ? 'change' : 'changes'} />;
}

function SnapshotFigures({ run }: { run: Run }): ReactNode {
  return (
    <>
      {!run.status.shape && <span className="fill" />}
      <Count count={run.status.counts.read} label="read" />
      <ProblemCount run={run} kind="undecodable" />
    </>
  );
}

function RecordFigures({ run }: { run: Run }): ReactNode {
  const { counts, plan } = run.status;
  const unmatched = plan.flatMap((node) => node.unmatched ?? []);
  const range: ReadRange = readsStream(plan) ? run.query.range : { from: { kind: 'start' }, to: run.query.range.to };
  return (
    <>
      <span
        className="status-range truncate"
        title={`The range that this result covers, as of ${formatTime(run.startedAt).slice(0, 19)} ${timeZone()}`}
      >
        {describeRangeAndPartitions(range)}
        {range.to.kind === 'live' && ', then live'}
      </span>
      <Count count={counts.read} label="read" />
      <Count count={counts.matched} label="matched" />
      {unmatched.length > 0 && (
        <Count count={unmatched.reduce((sum, count) => sum + count)} label="unmatched in joins" />
      )}
      <ProblemCount run={run} kind="undecodable" />
      <Count count={counts.late} label="late" />
      {counts.failed > 0 && <ProblemCount run={run} kind="failed" />}
    </>
  );
}

export function ProblemCount({ run, kind }: { run: AnyRun; kind: RecordProblem['kind'] }): ReactNode {
  const [listed, setListed] = useState(false);
  const count = run.status.counts[kind];
  if (count === 0) return <Count count={0} label={kind} />;
  return (
    <>
      <button type="button" className="status-problems" title="List these records" onClick={() => setListed(true)}>
        <Count count={count} label={kind} />
      </button>
      {listed && <ProblemsDialog run={run} kind={kind} onClose={() => setListed(false)} />}
    </>
  );
}

export function Count({ count, label }: { count: number; label: string }): ReactNode {
  return (
    <span>
      <strong>{groupDigits(count)}</strong> {label}
    </span>
  );
}
