import { create } from 'zustand';
import type { ExportOutcome, ExportRequest, FileFormat } from '../../../shared/calls/export.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { readsSnapshots } from '../../../shared/language.ts';
import type { Tab } from '../../../shared/workspace.ts';
import { coverageOf } from '../browser/coverage.ts';
import { type AnyRun, runOf } from '../runs/store.ts';

interface Progress {
  readonly rows: number;
  readonly total: number;
}

type ExportState =
  /** There is no `progress` while the user is choosing where to save. */
  | { readonly kind: 'running'; readonly runId: string; readonly progress?: Progress }
  | { readonly kind: 'failed'; readonly error: ErrorInfo }
  /** `partial` when the read had not reached the end of its range. */
  | (ExportOutcome & { readonly partial: boolean; readonly noun: string });

/** Each tab's latest export, by the tab's id, or a list's by its run's. It outlasts its run, so that an interrupted one is still reported. */
export const useExports = create<Readonly<Record<string, ExportState | undefined>>>(() => ({}));

export function watchExports(): void {
  window.riffle.on('run.exportProgress', ({ runId, rows, total }) => {
    for (const [tabId, state] of Object.entries(useExports.getState())) {
      if (state?.kind === 'running' && state.runId === runId) {
        useExports.setState({ [tabId]: { ...state, progress: { rows, total } } });
      }
    }
  });
}

export function isPartial(run: AnyRun): boolean {
  const { phase, browse, server, events, incomplete } = run.status;
  if (incomplete) return true;
  // A view of a stream loads the rest before it is exported.
  if (events) return false;
  if (browse && coverageOf(browse.partitions).unreadable.length > 0) return true;
  if (phase.kind === 'stopped' && server) return !server.endless;
  // Stop is how a live query ends, and any other it cuts short.
  if (phase.kind === 'stopped' && run.kind === 'query') {
    return readsSnapshots(run.query.language) || run.query.range.to.kind !== 'live';
  }
  if (phase.kind === 'stopped') return browse !== undefined && coverageOf(browse.partitions).unread > 0;
  return phase.kind !== 'done' && phase.kind !== 'live';
}

function coversAll(tabId: string, rows: number): boolean {
  const run = runOf(tabId);
  return run !== undefined && !isPartial(run) && run.status.shape?.kind === 'log' && rows >= run.status.rowCount;
}

interface Exported {
  /** Of a row of the file. */
  readonly noun: string;
  isPartial(rows: number): boolean;
}

/** Keeps the state of an export that the run `runId` carries out, for the banner of `tabId`. */
async function follow(
  tabId: string,
  runId: string,
  call: Promise<Reply<ExportOutcome>>,
  exported: Exported,
): Promise<void> {
  useExports.setState({ [tabId]: { kind: 'running', runId } });
  const reply = await call;
  const partial = reply.ok && reply.value.kind === 'saved' && exported.isPartial(reply.value.rows);
  const outcome: ExportState = reply.ok
    ? { ...reply.value, partial, noun: exported.noun }
    : { kind: 'failed', error: reply.error };
  const state = useExports.getState()[tabId];
  const leftTheDialog = outcome.kind === 'cancelled' && state?.kind === 'running' && !state.progress;
  useExports.setState({ [tabId]: leftTheDialog ? undefined : outcome });
}

export function exportResult(tab: Tab, run: AnyRun, request: ExportRequest): Promise<void> {
  const call = window.riffle.call('run.export', { ...request, runId: run.id, suggestedName: tab.title.slice(0, 100) });
  const isSelection = typeof request.rows === 'object';
  return follow(tab.id, run.id, call, {
    noun: isSelection ? 'selected row' : request.rows === 'filtered' ? 'filtered row' : 'row',
    // The read may have finished while the user chose a path.
    isPartial: (rows) => !isSelection && isPartial(run) && !coversAll(tab.id, rows),
  });
}

export interface ExportedList {
  readonly runId: string;
  readonly title: string;
  readonly noun: string;
  readonly incomplete: boolean;
}

export function exportList({ runId, title, noun, incomplete }: ExportedList, format: FileFormat): Promise<void> {
  const call = window.riffle.call('run.export', { runId, format, rows: 'all', suggestedName: title.slice(0, 100) });
  return follow(runId, runId, call, { noun, isPartial: () => incomplete });
}

export function dismissExport(tabId: string): void {
  useExports.setState({ [tabId]: undefined });
}
