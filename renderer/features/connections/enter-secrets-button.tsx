import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { isSaved } from '../../../shared/connections.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { Button } from '../../ui/button.tsx';
import { openDialog } from './dialog-store.ts';
import { useConnections } from './store.ts';

/** The way on from an error that says a secret is missing. Other errors get no button. */
export function EnterSecretsButton({ connectionId, error }: { connectionId: string; error: ErrorInfo }): ReactNode {
  const connection = useConnections().find(({ id }) => id === connectionId);
  if (error.code !== 'SECRET_NEEDED' || !connection || !isSaved(connection)) return null;
  const takesKey = connection.kind === 'feldera' && connection.auth?.kind === 'bearer';
  return (
    <Button icon={KeyRound} onClick={() => openDialog({ kind: 'edit', connection })}>
      {takesKey ? 'Enter API key…' : 'Enter password…'}
    </Button>
  );
}
