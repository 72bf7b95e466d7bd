import type { ReactNode } from 'react';
import type { TopicTab } from '../../../shared/workspace.ts';
import { Segments } from '../../ui/segments.tsx';
import { CONNECTION_ICONS, useConnections } from '../connections/store.ts';
import { runOf } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { Asleep, wakeTab } from '../tabs/asleep.tsx';
import { readRecords } from './store.ts';

const SECTIONS = ['Records', 'Partitions', 'Configuration', 'Consumers', 'Schema'] as const;

export function TopicView({ tab }: { tab: TopicTab }): ReactNode {
  const connection = useConnections().find(({ id }) => id === tab.connectionId);
  const Icon = connection && CONNECTION_ICONS[connection.kind];
  const show = (section: TopicTab['section']): void => {
    if (section === 'Records' && !runOf(tab.id)) readRecords(tab);
    wakeTab(tab.id);
    updateTab(tab.id, { section });
  };
  return (
    <div className="column">
      <header className="bar topic-bar">
        <Segments label="Section" options={SECTIONS} value={tab.section} onChange={show} />
        <span className="fill" />
        {Icon && <Icon className="muted" />}
        <span className="muted truncate">{connection?.name ?? 'Removed connection'}</span>
      </header>
      <div className="fill">
        {tab.section !== 'Records' && (
          <Asleep tabId={tab.id} subject={tab.section.toLowerCase()}>
            <Section tab={tab} />
          </Asleep>
        )}
      </div>
    </div>
  );
}

function Section({ tab }: { tab: TopicTab }): ReactNode {
  switch (tab.section) {
    default:
      return null;
  }
}
