import './fluent.css';
import { SquareArrowOutUpRight } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { splitFluent } from '../../../shared/fluent/script.ts';
import { lineAndColumn } from '../../../shared/wording.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { KsqlCode } from '../editor/ksql-code.tsx';
import { watchKnowledge } from '../editor/language-client.ts';
import { openAsKsql } from './actions.ts';

const PAUSE_MS = 80;

interface Shown {
  readonly ksql: string;
  /** Why the ksql is that of an earlier text. */
  readonly problem?: string;
}

function useTranslation({ text, variables }: QueryTab, connectionId: string | undefined): Shown {
  const [attempt, setAttempt] = useState(0);
  useEffect(
    () =>
      watchKnowledge(
        () => connectionId,
        () => setAttempt((count) => count + 1),
      ),
    [connectionId],
  );
  const hasChain = splitFluent(text).some(({ defines }) => defines.length === 0);
  const reply = useReply(
    'language.translate',
    hasChain ? { text, language: 'fluent', variables, connectionId } : undefined,
    {
      afterMs: PAUSE_MS,
      attempt,
    },
  );
  const [shown, setShown] = useState<Shown>({ ksql: '' });
  let next = hasChain ? shown : { ksql: '' };
  if (reply?.ok) {
    next = { ksql: reply.value };
  } else if (reply) {
    const { message, span } = reply.error;
    next = { ksql: shown.ksql, problem: span ? `At ${lineAndColumn(text, span.start)}: ${message}` : message };
  }
  if (next.ksql !== shown.ksql || next.problem !== shown.problem) setShown(next);
  return next;
}

export function GeneratedKsql({ tab, connectionId }: { tab: QueryTab; connectionId?: string }): ReactNode {
  const { ksql, problem } = useTranslation(tab, connectionId);
  return (
    <section className="column generated-ksql" aria-label="Generated ksql">
      <div className="bar slim">
        <span className="caption fill truncate">
          {problem && ksql ? 'ksql of the last valid text' : 'Generated ksql'}
        </span>
        {ksql && (
          <>
            <CopyButton label="Copy the ksql" text={() => ksql} />
            <Button variant="quiet" icon={SquareArrowOutUpRight} onClick={() => openAsKsql(tab, ksql)}>
              Open as ksql
            </Button>
          </>
        )}
      </div>
      <div className={`fill generated-text ${problem ? 'stale' : ''}`}>
        {ksql ? <KsqlCode text={ksql} /> : <p className="muted">The ksql of a chain shows here as you type.</p>}
      </div>
      {problem && (
        <p className="generated-problem truncate" title={problem}>
          {problem}
        </p>
      )}
    </section>
  );
}
