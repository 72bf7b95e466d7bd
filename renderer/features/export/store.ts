import { create } from 'zustand';
import type { ExportOutcome, ExportRequest, FileFormat } from '../../../shared/calls/export.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Reply } from '../../../shared/ipc.ts';
import type { Tab } from '../../../shared/workspace.ts';
import { type AnyRun, runOf } from '../runs/store.ts';
import { shortfallsBetween } from './shortfalls.ts';

interface Progress {
  readonly rows: number;
  readonly total: number;
}

type ExportState =
  /** There is no `progress` while the user is choosing where to save. */
  | { readonly kind: 'running'; readonly runId: string; readonly progress?: Progress }
  | { readonly kind: 'failed'; readonly error: ErrorInfo }
  | (ExportOutcome & { readonly shortfalls: readonly string[]; readonly noun: string });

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

interface Exported {
  /** Of a row of the file. */
  readonly noun: string;
  shortfalls(rows: number): readonly string[];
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
  const shortfalls = reply.ok && reply.value.kind === 'saved' ? exported.shortfalls(reply.value.rows) : [];
  const outcome: ExportState = reply.ok
    ? { ...reply.value, shortfalls, noun: exported.noun }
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
    shortfalls(rows) {
      const latest = runOf(tab.id);
      return shortfallsBetween(run.status, latest?.id === run.id ? latest.status : run.status, rows);
    },
  });
}

export interface ExportedList {
  readonly runId: string;
  readonly title: string;
  readonly noun: string;
  readonly shortfalls: readonly string[];
}

export function exportList({ runId, title, noun, shortfalls }: ExportedList, format: FileFormat): Promise<void> {
  const call = window.riffle.call('run.export', { runId, format, rows: 'all', suggestedName: title.slice(0, 100) });
  return follow(runId, runId, call, { noun, shortfalls: () => shortfalls });
}

export function dismissExport(tabId: string): void {
  useExports.setState({ [tabId]: undefined });
}
