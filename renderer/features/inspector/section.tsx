import type { ReactNode } from 'react';

interface SectionProps {
  readonly title: string;
  readonly detail?: string;
  /** Buttons. */
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Section({ title, detail, actions, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title}>
      <header>
        <h3 className="caption">{title}</h3>
        <span className="fill truncate value-note" title={detail}>
          {detail}
        </span>
        {actions}
      </header>
      {children}
    </section>
  );
}
