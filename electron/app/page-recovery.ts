import { dialog, type RenderProcessGoneDetails } from 'electron';
import type { NotedRun, recoveryCalls } from '../../shared/calls/recovery.ts';
import type { ErrorInfo } from '../../shared/errors.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

/** A page that crashes again this soon may well go on crashing. */
const CRASH_LOOP_MS = 30_000;

function whatHappened({ reason, exitCode }: RenderProcessGoneDetails): string {
  if (reason === 'oom') return 'The window ran out of memory';
  return `The window ${reason === 'killed' ? 'was ended from outside' : 'crashed'} (exit code ${exitCode})`;
}

/** A page that is loaded anew starts with nothing running. After a crash, it gets its tabs' runs back. */
export function pageRecovery({ window, runs, writes }: Services): Pick<Handlers, keyof typeof recoveryCalls> {
  const page = window.webContents;
  const noted = new Map<string, NotedRun>();
  let crash: ErrorInfo | undefined;
  let crashedAt = Number.NEGATIVE_INFINITY;

  function keepOnlyNoted(): void {
    for (const [tabId, run] of noted) if (!runs.status(run.id)) noted.delete(tabId);
    void runs.closeRuns(Array.from(noted.values(), ({ id }) => id));
    writes.turnAllOff();
  }

  function reload(): void {
    if (!page.isDestroyed()) page.reload();
  }

  async function askToReload(message: string): Promise<void> {
    const detail = 'Your tabs and connections are kept. Every run has been closed, in case its rows are the cause.';
    const buttons = ['Reload', 'Quit'];
    const { response } = await dialog.showMessageBox(window, { type: 'error', message, detail, buttons });
    if (response === 0) reload();
    else window.close();
  }

  page.on('did-navigate', () => {
    if (!crash) noted.clear();
    keepOnlyNoted();
  });
  page.on('render-process-gone', (_, details) => {
    if (details.reason === 'clean-exit') return;
    const isRepeated = performance.now() - crashedAt < CRASH_LOOP_MS;
    crashedAt = performance.now();
    if (isRepeated) noted.clear();
    keepOnlyNoted();
    crash = {
      code: 'INTERNAL',
      message: `${whatHappened(details)}, and was reloaded.`,
      hint: `Your tabs are kept, ${isRepeated ? 'without' : 'with'} their results. Writes have been turned off.`,
    };
    // Reloading from within this event fails a check in Chromium, which ends the whole app.
    setTimeout(isRepeated ? () => askToReload(`${whatHappened(details)} again.`) : reload);
  });

  return {
    'recovery.note': async ({ tabId, run }) => void (run ? noted.set(tabId, run) : noted.delete(tabId)),
    'recovery.take': async () => {
      const kept = [...noted].flatMap(([tabId, run]) => {
        const status = runs.status(run.id);
        return status ? [{ tabId, run, status }] : [];
      });
      const recovery = crash && { crash, runs: kept };
      crash = undefined;
      return recovery;
    },
  };
}
