import { FilePen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Span } from '../../../shared/errors.ts';
import type { NeededSecret } from '../../../shared/feldera-sql/connector.ts';
import { EmptyState, ErrorState } from '../../ui/states.tsx';
import type { Outcome } from './draft.ts';

interface PreviewProps {
  readonly program: string;
  readonly statement: Span;
  readonly outcome: Outcome;
}

/** A wide table's columns would otherwise push the connector out of view. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** The statement as it will be, with what is new marked. */
export function Preview({ program, statement, outcome: { addition, error } }: PreviewProps): ReactNode {
  return (
    <section className="connector-preview" aria-label="SQL">
      {error?.span && <ErrorState error={error} text={program} />}
      {error && !error.span && <EmptyState icon={FilePen} title={error.message} hint={error.hint} />}
      {addition && (
        <pre>
          {program.slice(statement.start, addition.at)}
          <ins key={addition.at} ref={reveal}>
            {addition.text}
          </ins>
          {program.slice(addition.at, statement.end)}
        </pre>
      )}
    </section>
  );
}

export function NeededSecrets({ secrets }: { secrets: readonly NeededSecret[] }): ReactNode {
  if (secrets.length === 0) return null;
  return (
    <section className="connector-secrets" aria-label="Secrets">
      <p>Others can read the program, so it only refers to these. Put them on the server before you start it.</p>
      <ul>
        {secrets.map(({ key, reference, replaces }) => (
          <li key={key}>
            <code>{reference}</code>{' '}
            <span className="muted">
              {key === 'path' ? 'the whole URL' : key}
              {replaces && ', in place of what you typed'}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
