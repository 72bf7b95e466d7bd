import './topics.css';
import { RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ConfigEntry } from '../../../shared/admin.ts';
import { counted } from '../../../shared/wording.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { IconButton } from '../../ui/button.tsx';
import { type Column, DataTable, matchesFilter, TableFilter } from '../../ui/data-table.tsx';
import { PolledView } from '../tabs/polled-view.tsx';
import { usePolled } from '../tabs/use-polled.ts';
import { inHumanUnits } from './config-text.ts';

const SOURCES: Record<ConfigEntry['source'], string> = { topic: 'This topic', broker: 'Broker', default: 'Default' };

function Value({ name, value }: { name: string; value: string | null }): ReactNode {
  if (!value) return <span className="muted">{value === null ? 'Not set' : 'Empty'}</span>;
  return (
    <>
      <span className="config-value">{value}</span> <span className="muted">{inHumanUnits(name, value)}</span>
    </>
  );
}

const COLUMNS: readonly Column<ConfigEntry>[] = [
  {
    title: 'Name',
    width: 300,
    cell: ({ name, source }) => (source === 'topic' ? <strong>{name}</strong> : name),
    sortBy: ({ name }) => name,
  },
  {
    title: 'Value',
    cell: (entry) => (entry.sensitive ? <span className="muted">Sensitive, not shown</span> : <Value {...entry} />),
  },
  {
    title: 'Set by',
    width: 100,
    cell: ({ source }) => <span className={source === 'default' ? 'muted' : undefined}>{SOURCES[source]}</span>,
    sortBy: ({ source }) => Object.keys(SOURCES).indexOf(source),
  },
  {
    title: 'Overrides',
    help: "What would hold without the topic's own setting",
    cell: ({ name, inherited }) => inherited !== undefined && <Value name={name} value={inherited} />,
  },
];

export function TopicConfiguration({ tab: { connectionId, topic } }: { tab: TopicTab }): ReactNode {
  const polled = usePolled('topic.configuration', { connectionId, topic });
  const [filter, setFilter] = useState('');
  return (
    <PolledView connectionId={connectionId} polled={polled} subject="configuration">
      {(entries) => (
        <>
          <div className="bar admin-bar">
            <TableFilter label="Filter settings" value={filter} onChange={setFilter} />
            <span className="fill muted truncate">
              {counted(entries.length, 'setting')}, {entries.filter(({ source }) => source === 'topic').length} set on
              this topic
            </span>
            <IconButton icon={RefreshCw} label="Refresh" onClick={polled.refresh} />
          </div>
          <div className="fill">
            <DataTable
              label="Configuration"
              columns={COLUMNS}
              rows={entries.filter(({ name, value }) => matchesFilter(filter, name, value))}
              rowKey={({ name }) => name}
              empty="No setting matches the filter."
            />
          </div>
        </>
      )}
    </PolledView>
  );
}
