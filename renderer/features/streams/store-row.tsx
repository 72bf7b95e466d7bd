import { GitCommitVertical, History, Logs, Search, SquareTerminal, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { assertNever } from '../../../shared/errors.ts';
import { ALL } from '../../../shared/events.ts';
import { CopyName, MenuAction } from '../../ui/menu.tsx';
import { listSandboxStreams } from '../connections/store.ts';
import { TreeItem } from '../connections/tree-item.tsx';
import { openStreamTab } from '../events/actions.ts';
import { openEventQuery } from '../query/event-query.ts';
import { openSubscriptionsTab } from '../subscriptions/actions.ts';
import { openStreamsTab } from './actions.ts';
import type { StoreContent } from './content.ts';

const OPEN = 'Double-click to open.';

interface StoreRowProps {
  readonly connectionId: string;
  readonly content: StoreContent;
  readonly onToggle: (expanded: boolean) => void;
}

export function StoreRow({ connectionId, content, onToggle }: StoreRowProps): ReactNode {
  switch (content.kind) {
    case 'store': {
      const toggle = (): void => {
        onToggle(!content.expanded);
        if (!content.expanded) listSandboxStreams();
      };
      return <TreeItem icon={History} label="Event store" expanded={content.expanded} onActivate={toggle} />;
    }
    case 'find':
      return (
        <TreeItem
          icon={Search}
          label={content.name ? `Find streams with "${content.name}"` : 'Find streams'}
          title={OPEN}
          onActivate={() => openStreamsTab(connectionId, content.name)}
        />
      );
    case 'subscriptions':
      return (
        <TreeItem
          icon={Users}
          label="Persistent subscriptions"
          title={OPEN}
          onActivate={() => openSubscriptionsTab(connectionId)}
        />
      );
    case 'all':
      return <StreamNode connectionId={connectionId} stream={ALL} />;
    case 'stream':
      return <StreamNode connectionId={connectionId} stream={content.stream} />;
    case 'caption':
      return (
        <p className="tree-caption" data-level={content.level}>
          {content.text}
        </p>
      );
    default:
      return assertNever(content);
  }
}

function StreamNode({ connectionId, stream }: { connectionId: string; stream: string }): ReactNode {
  const icon = stream === ALL ? Logs : GitCommitVertical;
  const open = (): void => openStreamTab(connectionId, stream);
  const menu = (
    <>
      <MenuAction icon={icon} label="Open" onSelect={open} />
      <MenuAction icon={SquareTerminal} label="Query" onSelect={() => openEventQuery(connectionId, stream)} />
      <MenuAction
        icon={Users}
        label="Persistent subscriptions"
        onSelect={() => openSubscriptionsTab(connectionId, { stream })}
      />
      <CopyName name={stream} />
    </>
  );
  return <TreeItem icon={icon} label={stream} title={`${stream}: ${OPEN}`} onActivate={open} menu={menu} />;
}
