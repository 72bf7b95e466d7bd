import { Play, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServerQuery, ServerSource } from '../../../shared/ksqldb.ts';
import { groupDigits } from '../../../shared/wording.ts';
import type { DetailsTab } from '../../../shared/workspace.ts';
import { Button } from '../../ui/button.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { openDialog } from '../connections/dialog-store.ts';
import { openDetailsTab } from '../tabs/actions.ts';
import { PolledView } from '../tabs/polled-view.tsx';
import { usePolled } from '../tabs/use-polled.ts';
import { openSourceQuery } from './actions.ts';
import { DetailsLayout, useServerChange } from './details-layout.tsx';
import { behind } from './lag.ts';
import { capitalized, QueryState } from './marks.tsx';
import { FieldTable, LagTable, REFRESH_MS, ServerText } from './parts.tsx';

type Use = ServerQuery & { readonly use: string };

const QUERY_COLUMNS: readonly Column<Use>[] = [
  { title: 'Query', width: 240, cell: ({ id }) => <span title={id}>{id}</span>, sortBy: ({ id }) => id },
  { title: 'Use', width: 90, cell: ({ use }) => use, sortBy: ({ use }) => use },
  { title: 'State', width: 120, cell: ({ state }) => <QueryState state={state} />, sortBy: ({ state }) => state },
  { title: 'Statement', cell: ({ text }) => <span title={text}>{text}</span> },
];

function QueryTable({ connectionId, source }: { connectionId: string; source: ServerSource }): ReactNode {
  const rows = [
    ...source.writeQueries.map((query) => ({ ...query, use: 'Writes it' })),
    ...source.readQueries.map((query) => ({ ...query, use: 'Reads it' })),
  ];
  return (
    <DataTable
      label="Queries"
      columns={QUERY_COLUMNS}
      rows={rows}
      rowKey={({ use, id }) => use + id}
      empty="No persistent query reads or writes it."
      onOpen={({ id }) => openDetailsTab(connectionId, 'query', id)}
    />
  );
}

export function SourceDetails({ tab: { connectionId, name } }: { tab: DetailsTab }): ReactNode {
  const polled = usePolled('ksqldb.source', { connectionId, name }, { everyMs: REFRESH_MS });
  useServerChange(connectionId, polled.refresh);
  return (
    <PolledView connectionId={connectionId} polled={polled} subject={name}>
      {(source) => (
        <DetailsLayout
          connectionId={connectionId}
          facts={{
            [capitalized(source.kind)]: source.name,
            Topic: source.topic,
            'Key format': source.keyFormat,
            'Value format': source.valueFormat,
            Window: source.windowType && capitalized(source.windowType),
            Lag: source.lag.length > 0 ? groupDigits(behind(source.lag)) : undefined,
          }}
          actions={
            <>
              {!source.windowType && (
                <Button icon={Plus} onClick={() => openDialog({ kind: 'insertRow', connectionId, source })}>
                  Insert a row…
                </Button>
              )}
              <Button icon={Play} onClick={() => openSourceQuery(connectionId, name)}>
                Query
              </Button>
            </>
          }
          sections={{
            Columns: <FieldTable fields={source.fields} />,
            Statement: <ServerText label="statement" text={source.statement} />,
            Queries: <QueryTable connectionId={connectionId} source={source} />,
            Lag: (
              <LagTable
                lag={source.lag}
                empty="No query that writes it reports lag. For a reader's, open it under Queries."
              />
            ),
          }}
        />
      )}
    </PolledView>
  );
}
