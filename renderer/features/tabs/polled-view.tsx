import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx';
import { EnterSecretsButton } from '../connections/enter-secrets-button.tsx';
import type { Polled } from './use-polled.ts';

interface PolledViewProps<Value> {
  readonly connectionId: string;
  readonly polled: Polled<Value>;
  /** "partitions" */
  readonly subject: string;
  readonly children: (value: Value) => ReactNode;
}

export function PolledView<Value>({ connectionId, polled, subject, children }: PolledViewProps<Value>): ReactNode {
  const { value, error, refresh } = polled;
  const retry = <Button onClick={refresh}>Try again</Button>;
  if (value !== undefined) {
    return (
      <div className="column">
        {error && (
          <Banner tone="error" message={`This is out of date. ${error.message}`} hint={error.hint}>
            {retry}
          </Banner>
        )}
        {children(value)}
      </div>
    );
  }
  if (!error) return <LoadingState label={`Loading ${subject}…`} />;
  if (error.code === 'UNSUPPORTED') return <EmptyState icon={Info} title={error.message} hint={error.hint} />;
  return (
    <ErrorState error={error}>
      <EnterSecretsButton connectionId={connectionId} error={error} />
      {retry}
    </ErrorState>
  );
}
