import type { ReactNode } from 'react';

interface PaneProps {
  readonly title: string;
  /** Follows the title. */
  readonly note?: ReactNode;
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

export function Pane({ title, note, tools, children }: PaneProps): ReactNode {
  return (
    <section className="column" aria-label={title}>
      <header className="bar slim pane-header">
        <h2 className="caption">{title}</h2>
        {note}
        <span className="fill" />
        {tools}
      </header>
      <div className="fill">{children}</div>
    </section>
  );
}
