import type { ReactNode } from 'react';
import { assertNever } from '../../../shared/errors.ts';
import type { QueryTab, Tab } from '../../../shared/workspace.ts';
import { TopicView } from '../browser/topic-view.tsx';
import { RelatedView } from '../causation/related-view.tsx';
import { StreamTabView } from '../events/stream-view.tsx';
import { PipelineView } from '../feldera/pipeline-view.tsx';
import { ViewTabView } from '../feldera-views/view-tab.tsx';
import { GroupsView } from '../groups/groups-view.tsx';
import { QueryDetails } from '../ksqldb/query-details.tsx';
import { SourceDetails } from '../ksqldb/source-details.tsx';
import { QueryLogView } from '../query-log/query-log-view.tsx';
import { SchemasView } from '../schemas/schemas-view.tsx';
import { StreamsView } from '../streams/streams-view.tsx';
import { SubscriptionsView } from '../subscriptions/subscriptions-view.tsx';
import { TestView } from '../testbench/test-view.tsx';
import { WelcomeView } from '../welcome/welcome-view.tsx';
import { Asleep } from './asleep.tsx';

/** Every kind of tab but a query, which is all that most starts need. */
export function OtherView({ tab }: { tab: Exclude<Tab, QueryTab> }): ReactNode {
  switch (tab.kind) {
    case 'test':
      return <TestView tab={tab} />;
    case 'pipeline':
      return <PipelineView tab={tab} />;
    case 'topic':
      return <TopicView tab={tab} />;
    case 'view':
      return <ViewTabView tab={tab} />;
    case 'stream':
      return <StreamTabView tab={tab} />;
    case 'related':
      return (
        <Asleep tabId={tab.id} subject="related events">
          <RelatedView tab={tab} />
        </Asleep>
      );
    case 'streams':
      return (
        <Asleep tabId={tab.id} subject="streams">
          <StreamsView tab={tab} />
        </Asleep>
      );
    case 'groups':
      return (
        <Asleep tabId={tab.id} subject="consumer groups">
          <GroupsView tab={tab} />
        </Asleep>
      );
    case 'subscriptions':
      return (
        <Asleep tabId={tab.id} subject="persistent subscriptions">
          <SubscriptionsView tab={tab} />
        </Asleep>
      );
    case 'schemas':
      return (
        <Asleep tabId={tab.id} subject="schemas">
          <SchemasView tab={tab} />
        </Asleep>
      );
    case 'details':
      return (
        <Asleep tabId={tab.id} subject={tab.name}>
          {tab.of === 'source' ? <SourceDetails tab={tab} /> : <QueryDetails tab={tab} />}
        </Asleep>
      );
    case 'welcome':
      return <WelcomeView />;
    case 'queryLog':
      return <QueryLogView />;
    default:
      return assertNever(tab);
  }
}
