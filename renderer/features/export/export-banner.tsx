import type { ReactNode } from 'react';
import { assertNever } from '../../../shared/errors.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { dismissExport, useExports } from './store.ts';

export function ExportBanner({ tabId }: { tabId: string }): ReactNode {
  const state = useExports((exports) => exports[tabId]);
  const dismiss = (): void => dismissExport(tabId);
  if (!state) return null;
  switch (state.kind) {
    case 'running': {
      if (!state.progress) return null;
      const { rows, total } = state.progress;
      return (
        <Banner tone="info" message="Exporting…">
          <div className="actions">
            <span className="muted figures" aria-hidden>
              {groupDigits(rows)} of {counted(total, 'row')}
            </span>
            <progress aria-label="Export progress" value={rows < total ? rows : undefined} max={total} />
            <Button onClick={() => window.riffle.call('run.cancelExport', { runId: state.runId })}>
              Cancel export
            </Button>
          </div>
        </Banner>
      );
    }
    case 'saved':
      return (
        <Banner
          tone={state.shortfalls.length > 0 ? 'warning' : 'good'}
          hint={state.shortfalls.length > 0 ? `It is incomplete. ${state.shortfalls.join(' ')}` : undefined}
          message={`Exported ${counted(state.rows, state.noun)} to ${state.path}`}
          onDismiss={dismiss}
        />
      );
    case 'cancelled':
      return <Banner tone="info" message="The export was cancelled, and no file was written." onDismiss={dismiss} />;
    case 'failed':
      return (
        <Banner
          tone="error"
          message={`The export failed. ${state.error.message}`}
          hint={state.error.hint}
          onDismiss={dismiss}
        />
      );
    default:
      return assertNever(state);
  }
}
