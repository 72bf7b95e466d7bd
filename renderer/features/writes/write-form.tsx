import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Spinner } from '../../ui/states.tsx';
import { useWritesAllowed } from './store.ts';
import { WriteTarget } from './write-target.tsx';

interface WriteFormProps {
  readonly connectionId: string;
  /** The name of the button that goes ahead. */
  readonly action: string;
  readonly variant: 'primary' | 'danger';
  readonly ready: boolean;
  readonly write: () => Promise<Reply<unknown>>;
  readonly onWritten: () => void;
  readonly onCancel: () => void;
  readonly children: ReactNode;
}

/** The body of a dialog that makes one change to a cluster. A refusal keeps it open, with what was typed. */
export function WriteForm(props: WriteFormProps): ReactNode {
  const { connectionId, action, variant, ready, write, onWritten, onCancel, children } = props;
  const allowed = useWritesAllowed(connectionId);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<ErrorInfo>();
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    setBusy(true);
    setError(undefined);
    const reply = await write();
    setBusy(false);
    if (reply.ok) onWritten();
    else setError(reply.error);
  };
  return (
    <form className="form" onSubmit={submit}>
      {children}
      <WriteTarget connectionId={connectionId} />
      {error && <Banner tone="error" {...error} />}
      <div className="actions">
        <span className="fill" />
        {busy && <Spinner />}
        <Button onClick={onCancel}>{busy ? 'Close' : 'Cancel'}</Button>
        <Button type="submit" variant={variant} disabled={!ready || !allowed || busy}>
          {action}
        </Button>
      </div>
    </form>
  );
}
