import './feed.css';
import type { ReactNode, SubmitEvent } from 'react';
import type { FeedReport } from '../../../shared/calls/feldera-feed.ts';
import type { FeedProgress } from '../../../shared/feed.ts';
import type { Relation } from '../../../shared/feldera.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { LoadingState } from '../../ui/states.tsx';
import { IncompleteBanner } from '../export/incomplete-banner.tsx';
import { useWritesAllowed } from '../writes/store.ts';
import { WriteTarget } from '../writes/write-target.tsx';
import { ColumnMatch } from './column-match.tsx';
import { FeedReportView } from './feed-report.tsx';
import { useSource } from './source.tsx';
import { useTarget } from './target.tsx';
import { useJob } from './use-job.ts';

/** The dialog asks for whatever is left out. */
interface FeedDialogProps {
  readonly connectionId?: string;
  readonly pipeline?: string;
  readonly table?: Relation;
  /** The tab whose result is the source to begin with. */
  readonly tabId?: string;
  readonly onClose: () => void;
}

function Progress({ progress }: { progress: FeedProgress | undefined }): ReactNode {
  const { stage, sent = 0, rejected = 0, fraction } = progress ?? {};
  const counts = `${counted(sent, 'row')} sent${rejected > 0 ? `, ${groupDigits(rejected)} rejected` : ''}`;
  return (
    <>
      <progress aria-label="Feeding" value={stage === 'sending' ? fraction : undefined} />
      <span className="muted" role="status">
        {stage === 'processing' ? `${counts}. Waiting for the pipeline…` : stage ? counts : 'Reading…'}
      </span>
    </>
  );
}

/** Refused before a row was read, so the form is still the place to put it right. */
function isUntouched({ sent, rejected, unknown, end }: FeedReport): boolean {
  return end.kind === 'failed' && sent + rejected + unknown === 0;
}

export function FeedDialog({ tabId, onClose, ...given }: FeedDialogProps): ReactNode {
  const target = useTarget({ ...given, table: given.table?.name });
  const { connectionId, pipeline, table, obstacle } = target;
  const { source, label, fields, inOrder, shortfalls, choices, placeholder, clear } = useSource(tabId);
  const allowed = useWritesAllowed(connectionId);
  const { state, start, cancel, reset } = useJob<'feed.progress', FeedReport>('feed.progress');
  const isRunning = state.kind === 'running';
  const reply = state.kind === 'ended' ? state.reply : undefined;

  if (reply?.ok && !isUntouched(reply.value)) {
    // With the same source still chosen, one more click would double its rows.
    const startOver = (): void => {
      clear();
      reset();
    };
    return (
      <Modal wide title="Feed a table" description={`In the pipeline ${pipeline?.name}.`} onClose={onClose}>
        <FeedReportView report={reply.value} table={table?.name ?? ''} />
        <div className="actions">
          <span className="fill" />
          <Button onClick={startOver}>Feed more</Button>
          <Button variant="primary" autoFocus onClick={onClose}>
            Done
          </Button>
        </div>
      </Modal>
    );
  }

  const isReady = source && pipeline && table && !obstacle && allowed && !isRunning;
  function feed(event: SubmitEvent): void {
    event.preventDefault();
    if (!isReady) return;
    const input = { connectionId, pipeline: pipeline.name, table: table.name, source };
    void start((jobId) => window.riffle.call('feed.send', { jobId, ...input }));
  }
  const error = reply?.ok ? reply.value.end.kind === 'failed' && reply.value.end.error : reply?.error;
  // A feed that is stopped still tells what the table has taken.
  const close = isRunning ? cancel : onClose;
  return (
    <Modal
      wide
      title="Feed a table"
      description={`Sends ${label ?? 'a file or a result'} to ${pipeline?.name ?? 'a pipeline'}.`}
      onClose={close}
    >
      <form className="form" onSubmit={feed}>
        <div className="feed-form">
          <fieldset className="file-settings" disabled={isRunning}>
            {target.choices}
            {choices}
          </fieldset>
          <div className="feed-table">
            {table && fields ? (
              <ColumnMatch table={table} fields={fields} inOrder={inOrder} />
            ) : placeholder && !fields ? (
              placeholder
            ) : (
              !obstacle && <LoadingState label="Asking the server…" />
            )}
          </div>
        </div>
        {obstacle && (
          <Banner tone="warning" {...obstacle}>
            <Button onClick={target.retry}>Look again</Button>
          </Banner>
        )}
        <IncompleteBanner shortfalls={shortfalls} />
        {error && <Banner tone="error" {...error} />}
        <WriteTarget connectionId={connectionId} />
        <div className="actions">
          <span className="actions fill">{isRunning && <Progress progress={state.progress} />}</span>
          <Button onClick={close}>{isRunning ? 'Stop' : 'Cancel'}</Button>
          <Button type="submit" variant="primary" disabled={!isReady}>
            Feed
          </Button>
        </div>
      </form>
    </Modal>
  );
}
