import { CircleOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { QueryDetails as Details } from '../../../shared/calls/ksqldb.ts';
import { groupDigits } from '../../../shared/wording.ts';
import type { DetailsTab } from '../../../shared/workspace.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, ErrorState } from '../../ui/states.tsx';
import { closeTab, openDetailsTab } from '../tabs/actions.ts';
import { PolledView } from '../tabs/polled-view.tsx';
import { usePolled } from '../tabs/use-polled.ts';
import { queryActions } from './actions.ts';
import { DetailsLayout, useServerChange } from './details-layout.tsx';
import { behind } from './lag.ts';
import { capitalized, QueryState } from './marks.tsx';
import { FieldTable, LagTable, REFRESH_MS, ServerText } from './parts.tsx';

function sourceLinks(connectionId: string, names: readonly string[] = []): ReactNode {
  if (names.length === 0) return undefined;
  return names.map((name) => (
    <button
      key={name}
      type="button"
      className="source-link"
      onClick={() => openDetailsTab(connectionId, 'source', name)}
    >
      {name}
    </button>
  ));
}

function Running({ connectionId, query, explanation, lag, lagFailure }: Details & { connectionId: string }): ReactNode {
  const errors = explanation?.errors.join('\n\n');
  return (
    <DetailsLayout
      connectionId={connectionId}
      facts={{
        [`${capitalized(query.kind)} query`]: query.id,
        State: <QueryState state={query.state} />,
        Reads: sourceLinks(connectionId, explanation?.sources),
        Writes: sourceLinks(connectionId, query.sinks),
        Lag: lag.length > 0 ? groupDigits(behind(lag)) : undefined,
      }}
      actions={queryActions(connectionId, query).map(({ label, icon, run }) => (
        <Button key={label} icon={icon} onClick={run}>
          {label}
        </Button>
      ))}
      sections={{
        Errors: errors && <ServerText label="errors" text={errors} />,
        Statement: <ServerText label="statement" text={query.text} />,
        ...(explanation && {
          Columns: <FieldTable fields={explanation.fields} />,
          Plan: <ServerText label="plan" text={explanation.plan} />,
          Topology: <ServerText label="topology" text={explanation.topology} />,
          Lag: lagFailure ? (
            <ErrorState error={lagFailure} />
          ) : (
            <LagTable lag={lag} empty="The server reports no offsets for this query." />
          ),
        }),
      }}
    />
  );
}

export function QueryDetails({ tab: { id, connectionId, name } }: { tab: DetailsTab }): ReactNode {
  const polled = usePolled('ksqldb.query', { connectionId, name }, { everyMs: REFRESH_MS });
  useServerChange(connectionId, polled.refresh);
  return (
    <PolledView connectionId={connectionId} polled={polled} subject={name}>
      {(details) =>
        details ? (
          <Running connectionId={connectionId} {...details} />
        ) : (
          <div className="fill">
            <EmptyState icon={CircleOff} title={`${name} is no longer running`} hint="It has ended, or was terminated.">
              <Button onClick={() => closeTab(id)}>Close this tab</Button>
            </EmptyState>
          </div>
        )
      }
    </PolledView>
  );
}
