import './feed.css';
import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeFaults, type InputsEnd, type InputsProgress } from '../../../shared/feed.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { useJob } from './use-job.ts';

function describeWait({ received, completed, reading }: InputsProgress): string {
  const counts = `${groupDigits(completed)} of ${counted(received, 'record')} processed.`;
  return reading.length > 0 ? `${counts} Still reading: ${reading.join(', ')}.` : counts;
}

interface AwaitInputsProps {
  readonly connectionId: string;
  readonly pipeline: string;
}

/** For a deployed pipeline: a button, and in its place how the wait goes and ends. */
export function AwaitInputs(props: AwaitInputsProps): ReactNode {
  const { state, start, cancel, reset } = useJob<'feed.inputsProgress', InputsEnd | undefined>('feed.inputsProgress');
  if (state.kind === 'running') {
    const hint = state.progress && describeWait(state.progress);
    return (
      <Banner tone="info" message="Waiting for the inputs to end…" hint={hint}>
        <Button onClick={cancel}>Stop waiting</Button>
      </Banner>
    );
  }
  const reply = state.kind === 'ended' ? state.reply : undefined;
  if (reply?.ok === false) return <Banner tone="error" {...reply.error} onDismiss={reset} />;
  const end = reply?.value;
  if (end?.kind === 'endless') return <Banner tone="info" message={end.reason} onDismiss={reset} />;
  if (end) {
    const message = `Every input has ended, with ${counted(end.records, 'record')} processed.`;
    const hint = end.faulty.map(describeFaults).join(' ');
    return <Banner tone={hint ? 'warning' : 'good'} message={message} hint={hint} onDismiss={reset} />;
  }
  return (
    <Button
      variant="quiet"
      className="await-inputs"
      icon={Hourglass}
      title="Tells when every connector has read all it has, and the views show it"
      onClick={() => start((jobId) => window.riffle.call('feed.awaitInputs', { jobId, ...props }))}
    >
      Wait for inputs
    </Button>
  );
}
