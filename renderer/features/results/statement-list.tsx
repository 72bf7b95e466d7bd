import { Circle, CircleAlert, CircleCheck, CircleHelp, CircleMinus, CircleStop, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { ServerStatus, StatementStatus } from '../../../shared/run.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { Spinner } from '../../ui/states.tsx';

const ICONS: Record<StatementStatus['state'], ReactNode> = {
  waiting: <Circle />,
  running: <Spinner />,
  done: <CircleCheck />,
  warning: <TriangleAlert />,
  failed: <CircleAlert />,
  stopped: <CircleStop />,
  unknown: <CircleHelp />,
  'not run': <CircleMinus />,
};

/** How each statement of a script has fared. A lone one's result says that already, short of a warning or a doubt. */
export function StatementList({
  server: { statements, statementCount, reached },
}: {
  server: ServerStatus;
}): ReactNode {
  const current = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (reached > 0) current.current?.scrollIntoView({ block: 'nearest' });
  }, [reached]);
  if (statementCount === 1 && !statements.some(({ state }) => state === 'warning' || state === 'unknown')) return null;
  return (
    <ol className="statement-list" aria-label="Statements">
      {statements.map(({ number, text, state, message }) => (
        <li key={number} ref={number === reached ? current : undefined} data-state={state}>
          <span className="muted figures">{groupDigits(number)}</span>
          <span className="statement-state">
            {ICONS[state]} {state}
          </span>
          <code className="truncate" title={text}>
            {text}
          </code>
          <span className="muted truncate" title={message}>
            {message}
          </span>
        </li>
      ))}
    </ol>
  );
}
