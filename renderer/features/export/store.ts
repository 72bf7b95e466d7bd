import { create } from 'zustand';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { ExportOutcome } from '../../../shared/ipc.ts';

interface Progress {
  readonly rows: number;
  readonly total: number;
}

type ExportState =
  /** There is no `progress` while the user is choosing where to save. */
  | { readonly kind: 'running'; readonly runId: string; readonly progress?: Progress }
  | { readonly kind: 'failed'; readonly error: ErrorInfo }
  | ExportOutcome;

/** Each tab's latest export, by the tab's id. It outlasts its run, so that an interrupted one is still reported. */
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

export async function exportCsv(tabId: string, runId: string, title: string): Promise<void> {
  useExports.setState({ [tabId]: { kind: 'running', runId } });
  const reply = await window.riffle.call('run.export', { runId, suggestedName: `${title.slice(0, 100)}.csv` });
  const outcome: ExportState = reply.ok ? reply.value : { kind: 'failed', error: reply.error };
  const state = useExports.getState()[tabId];
  const leftTheDialog = outcome.kind === 'cancelled' && state?.kind === 'running' && !state.progress;
  useExports.setState({ [tabId]: leftTheDialog ? undefined : outcome });
}

export function dismissExport(tabId: string): void {
  useExports.setState({ [tabId]: undefined });
}
