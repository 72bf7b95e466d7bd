import './stream-admin.css';
import { type ReactNode, useState } from 'react';
import { useReply } from '../../lib/use-reply.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorState, LoadingState } from '../../ui/states.tsx';
import { MetadataEditor } from './metadata-editor.tsx';

export function StreamMetadata({ connectionId, stream }: { connectionId: string; stream: string }): ReactNode {
  const [attempt, setAttempt] = useState(0);
  const reply = useReply('stream.metadata', { connectionId, stream }, { attempt });
  const reload = (): void => setAttempt(attempt + 1);
  if (!reply) return <LoadingState label="Reading the metadata…" />;
  if (reply.ok)
    return <MetadataEditor connectionId={connectionId} stream={stream} loaded={reply.value} onReload={reload} />;
  return (
    <ErrorState error={reply.error}>
      <Button onClick={reload}>Try again</Button>
    </ErrorState>
  );
}
