import { type ChosenRows, withChosenRows } from '../../export/chosen-rows.ts';
import { copiedText } from '../../export/copied-text.ts';
import { writeExport } from '../../export/write-export.ts';
import { conditionTest } from '../../results/conditions.ts';
import { fileError } from '../../system/file-error.ts';
import type { HostedRun } from '../hosted-run.ts';
import type { ResultCalls } from '../protocol.ts';
import type { ResultSnapshot } from '../served-result.ts';
import { chartCalls } from './charts.ts';
import { snapshotProgress } from './snapshot-progress.ts';

export function resultCalls(run: HostedRun): ResultCalls {
  const { shown, emit } = run;
  /** An export and a save as a snapshot may be under way at once. */
  let copying = new AbortController();

  /** Hands over the chosen rows, by default those that are shown. Gives `undefined` if that is cancelled. */
  async function copyResult<Value>(
    copy: (rows: ResultSnapshot, signal: AbortSignal) => Promise<Value>,
    chosen: ChosenRows = { rows: 'filtered' },
  ): Promise<Value | undefined> {
    if (copying.signal.aborted) copying = new AbortController();
    const { signal } = copying;
    const isSelection = typeof chosen.rows === 'object';
    if (run.stream && !isSelection) {
      if (!(await run.stream.loadRest(signal))) return undefined;
      // A large sorted view is as of a moment, which lies before the rest was read.
      shown.refresh();
    }
    try {
      return await withChosenRows(run, chosen, signal, (rows) => copy(rows, signal));
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  return {
    async rows(start, count, above, view) {
      if (view !== undefined) return shown.rows(view, start, count, above);
      const added = run.stream && above !== undefined ? run.stream.result.above - above : 0;
      return { version: run.result.version, start, rows: await run.result.rows(start + added, count) };
    },
    showRows: (wanted) => shown.show(wanted),
    checkCondition: async (condition) => void (await conditionTest(condition)),
    refreshView: () => shown.refresh(),
    findText: (sought) => shown.find(sought),
    nextMatch: (from, backwards) => shown.nextMatch(from, backwards),
    profile: (column) => shown.profile(column),
    cancelProfile: () => shown.cancelProfile(),
    ...chartCalls(run),
    problems: () => run.report.problems,
    text: ({ selection, ...layout }) =>
      withChosenRows(run, { rows: selection }, run.closed, (rows) => copiedText(rows, layout, run.closed)),

    export(temporaryPath, path, { format, ...chosen }) {
      // Rows may first have to be read, filtered or sorted, which can be cancelled too.
      if (run.stream || shown.status.view) emit({ kind: 'exportProgress', rows: 0, total: run.result.rowCount });
      return copyResult(async (snapshot, signal) => {
        const total = snapshot.rowCount;
        const onProgress = (rows: number): void => emit({ kind: 'exportProgress', rows, total });
        await writeExport(snapshot, format, temporaryPath, { signal, onProgress }).catch((error: unknown) => {
          throw fileError(`save ${path}`, error);
        });
        return total;
      }, chosen);
    },

    saveSnapshot: (folder) =>
      copyResult(async (rows, signal) => {
        const { captureRows } = await import('../../snapshot/store/capture.ts');
        return captureRows(rows, folder, signal, snapshotProgress(emit));
      }),

    async feedResult(table) {
      const isWhole = await copyResult(async (rows, signal) => {
        const { readResultRows } = await import('../../feldera/feed/result-rows.ts');
        await readResultRows(rows, table, run.main.takeBatch, signal);
        return true;
      });
      return isWhole === true;
    },

    cancelExport: () => copying.abort(),
  };
}
