import { CircleAlert, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ErrorInfo } from '../../shared/errors.ts';
import { lineAndColumn } from '../../shared/wording.ts';

interface EmptyStateProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly hint: ReactNode;
  /** Buttons. */
  readonly children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, hint, children }: EmptyStateProps): ReactNode {
  return (
    <div className="state">
      <Icon />
      <p className="state-title prose">{title}</p>
      <p className="muted">{hint}</p>
      {children && <div className="actions">{children}</div>}
    </div>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="spinner" />;
}

export function LoadingState({ label }: { label: string }): ReactNode {
  return (
    <div className="state">
      <Spinner />
      <p className="muted">{label}</p>
    </div>
  );
}

interface ErrorStateProps {
  readonly error: ErrorInfo;
  /** What the error's span points into. */
  readonly text?: string;
  readonly children?: ReactNode;
}

export function ErrorState({ error, text, children }: ErrorStateProps): ReactNode {
  return (
    <div className="state" role="alert">
      <CircleAlert className="danger" />
      <p className="state-title prose">{error.message}</p>
      {error.hint && <p className="muted prose">{error.hint}</p>}
      {error.span && text !== undefined && <p className="muted">At {lineAndColumn(text, error.span.start)}</p>}
      {children && <div className="actions">{children}</div>}
    </div>
  );
}
