import './produce.css';
import { type ReactNode, useEffect, useState } from 'react';
import type { ResendStatus } from '../../../shared/produce.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { useConnections } from '../connections/store.ts';
import { openTopicTab } from '../tabs/actions.ts';
import { allowWrites, useWritesAllowed } from '../writes/store.ts';

/** A banner for each job that sends many records, for as long as it lasts. */
export function ResendJobs(): ReactNode {
  const [jobs, setJobs] = useState<readonly ResendStatus[]>();
  useEffect(() => {
    void window.riffle.call('resend.jobs', {}).then((reply) => reply.ok && setJobs((told) => told ?? reply.value));
    return window.riffle.on('resend.changed', (event) => setJobs(event.jobs));
  }, []);
  return jobs?.map((job) => <JobBanner key={job.id} job={job} />);
}

function doubts({ phase, inFlight, unverified }: ResendStatus): string | undefined {
  if (unverified > 0) {
    return `Up to ${groupDigits(unverified)} may have arrived twice: the topic could not show whether an interrupted batch was stored.`;
  }
  return phase.kind === 'cancelled' && inFlight > 0
    ? `${groupDigits(inFlight)} more were unacknowledged, and may be stored.`
    : undefined;
}

function JobBanner({ job }: { job: ResendStatus }): ReactNode {
  const { id: jobId, connectionId, topic, source, phase, count, sent } = job;
  const connection = useConnections().find(({ id }) => id === connectionId);
  const allowed = useWritesAllowed(connectionId);
  const [confirming, setConfirming] = useState(false);
  const route = `from ${source} to ${topic} on ${connection?.name ?? 'a removed connection'}`;
  const progress = `${groupDigits(sent)} of ${counted(count, 'record')}`;
  const discard = () => window.riffle.call('resend.discard', { jobId });

  if (phase.kind === 'done' || phase.kind === 'cancelled') {
    const hint = doubts(job);
    const message =
      phase.kind === 'done' ? `Sent ${counted(count, 'record')} ${route}.` : `Cancelled after ${progress} ${route}.`;
    return (
      <Banner
        tone={hint ? 'warning' : phase.kind === 'done' ? 'good' : 'info'}
        message={message}
        hint={hint}
        onDismiss={discard}
      >
        {connection && sent > 0 && <Button onClick={() => openTopicTab(connectionId, topic)}>Open topic</Button>}
      </Banner>
    );
  }

  async function resume(): Promise<void> {
    if (!allowed) await allowWrites(connectionId, true);
    await window.riffle.call('resend.resume', { jobId });
  }
  const interrupted = phase.kind === 'interrupted';
  const cause = interrupted ? (phase.error ?? { message: 'Riffle ended meanwhile.', hint: '' }) : undefined;
  const verb = phase.kind === 'sending' ? 'Sending' : interrupted ? 'Stopped sending' : 'Paused sending';
  return (
    <Banner
      tone={interrupted ? 'warning' : 'info'}
      message={`${verb} ${route}. ${cause?.message ?? ''}`.trim()}
      hint={cause && (cause.hint || 'Resuming repeats no record, and skips none.')}
    >
      <div className="actions job-actions">
        <span className="muted figures" aria-hidden={phase.kind === 'sending'}>
          {progress}
        </span>
        <progress aria-label="Records sent" value={sent} max={count} />
        {phase.kind === 'sending' ? (
          <Button onClick={() => window.riffle.call('resend.pause', { jobId })}>Pause</Button>
        ) : (
          <Button disabled={!connection} onClick={resume}>
            {allowed ? 'Resume' : 'Allow writes and resume'}
          </Button>
        )}
        <Button
          onClick={() => {
            void window.riffle.call('resend.pause', { jobId });
            setConfirming(true);
          }}
        >
          Cancel…
        </Button>
      </div>
      {confirming && (
        <ConfirmDialog
          title="Give up the rest?"
          description={`The job is paused at ${progress}. Those stay in ${topic}; the others are not sent, and the job cannot be resumed.`}
          action="Give up"
          onConfirm={async () => {
            const reply = await discard();
            return reply.ok ? undefined : reply.error;
          }}
          onClose={() => setConfirming(false)}
        />
      )}
    </Banner>
  );
}
