import './browser.css';
import type { ReactNode } from 'react';
import type { TopicTab } from '../../../shared/workspace.ts';
import { Segments } from '../../ui/segments.tsx';
import { CONNECTION_ICONS, useConnections } from '../connections/store.ts';
import { TopicConsumers } from '../groups/topic-consumers.tsx';
import { runOf } from '../runs/store.ts';
import { TopicSchemas } from '../schemas/topic-schemas.tsx';
import { updateTab } from '../tabs/actions.ts';
import { Asleep, wakeTab } from '../tabs/asleep.tsx';
import { InFrontContext, useInFront } from '../tabs/in-front.ts';
import { TopicConfiguration } from '../topics/topic-configuration.tsx';
import { TopicPartitions } from '../topics/topic-partitions.tsx';
import { RecordActions } from './record-actions.tsx';
import { RecordsView } from './records-view.tsx';
import { readRecords } from './store.ts';

const SECTIONS = ['Records', 'Partitions', 'Configuration', 'Consumers', 'Schema'] as const;

const SECTION_VIEWS = {
  Records: undefined,
  Partitions: TopicPartitions,
  Configuration: TopicConfiguration,
  Consumers: TopicConsumers,
  Schema: TopicSchemas,
};

export function TopicView({ tab }: { tab: TopicTab }): ReactNode {
  const inFront = useInFront();
  const connection = useConnections().find(({ id }) => id === tab.connectionId);
  const Icon = connection && CONNECTION_ICONS[connection.kind];
  const Section = SECTION_VIEWS[tab.section];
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
        {tab.section === 'Records' && <RecordActions tab={tab} />}
      </header>
      <div className="fill">
        {/* Kept while another section shows, with its place in the records. */}
        <div className="tab-panel" inert={tab.section !== 'Records'} aria-hidden={tab.section !== 'Records'}>
          <InFrontContext value={inFront && tab.section === 'Records'}>
            <RecordsView tab={tab} />
          </InFrontContext>
        </div>
        {Section && (
          <Asleep tabId={tab.id} subject={tab.section.toLowerCase()}>
            <Section tab={tab} />
          </Asleep>
        )}
      </div>
    </div>
  );
}
