import type { ReactNode } from 'react';
import type { GroupInfo, GroupSettings } from '../../../shared/subscription-groups.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { Count } from './figures.tsx';
import { placeText, SETTINGS, type Setting } from './settings.ts';

type Consumer = GroupInfo['consumers'][number];

const CONSUMER_COLUMNS: readonly Column<Consumer>[] = [
  { title: 'Connection', cell: ({ name }) => name || '–', sortBy: ({ name }) => name },
  { title: 'From', width: 200, cell: ({ from }) => from || '–', sortBy: ({ from }) => from },
  { title: 'User', width: 160, cell: ({ username }) => username || '–', sortBy: ({ username }) => username },
  {
    title: 'In flight',
    width: 104,
    numeric: true,
    cell: ({ inFlight }) => <Count value={inFlight} />,
    sortBy: ({ inFlight }) => inFlight,
  },
  {
    title: 'Free slots',
    width: 104,
    numeric: true,
    cell: ({ availableSlots }) => groupDigits(availableSlots),
    sortBy: ({ availableSlots }) => availableSlots,
  },
];

export function ConsumerTable({ consumers }: Pick<GroupInfo, 'consumers'>): ReactNode {
  return (
    <DataTable
      label="Consumers"
      columns={CONSUMER_COLUMNS}
      rows={consumers}
      rowKey={(row) => consumers.indexOf(row)}
      empty="No consumer is connected to this group now."
    />
  );
}

function valueText(value: GroupSettings[Setting]): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return typeof value === 'number' ? groupDigits(value) : placeText(value);
}

export function SettingsTable({ settings }: { settings: GroupSettings }): ReactNode {
  const columns: readonly Column<Setting>[] = [
    { title: 'Setting', width: 200, cell: (name) => SETTINGS[name].label },
    { title: 'Value', width: 260, cell: (name) => valueText(settings[name]) },
    { title: 'Meaning', cell: (name) => <span className="muted">{SETTINGS[name].help}</span> },
  ];
  return (
    <DataTable label="Settings" columns={columns} rows={Object.keys(SETTINGS) as Setting[]} rowKey={(name) => name} />
  );
}
