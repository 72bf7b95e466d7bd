import { Plus, Settings2, SquareTerminal, Trash2, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../../../shared/events.ts';
import type { StreamTab } from '../../../shared/workspace.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Segments } from '../../ui/segments.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { ExportButton } from '../export/export-button.tsx';
import { FeedResultButton } from '../feldera-feed/feed-button.tsx';
import { openEventQuery } from '../query/event-query.ts';
import { openSubscriptionsTab } from '../subscriptions/actions.ts';
import { updateTab } from '../tabs/actions.ts';

const LAYOUTS = ['Timeline', 'Grid'] as const;

interface StreamBarProps {
  readonly tab: StreamTab;
  readonly showsMetadata: boolean;
  readonly onMetadata: () => void;
  readonly onAppend: () => void;
  readonly onDelete: () => void;
}

export function StreamBar({ tab, showsMetadata, onMetadata, onAppend, onDelete }: StreamBarProps): ReactNode {
  const { connectionId, stream } = tab;
  const action = (icon: typeof Plus, label: string, onClick: () => void, text = label): ReactNode => (
    <Button variant="quiet" icon={icon} aria-label={label} title={label} onClick={onClick}>
      <span className="when-roomy">{text}</span>
    </Button>
  );
  return (
    <header className="bar topic-bar">
      <Segments
        label="Layout"
        options={LAYOUTS}
        value={tab.layout ?? 'Timeline'}
        onChange={(layout) => updateTab(tab.id, { layout })}
      />
      <span className="fill" />
      <span className="muted truncate">{useConnectionName(connectionId)}</span>
      <span className="divider" />
      <Button variant="quiet" icon={Plus} onClick={onAppend}>
        Append…
      </Button>
      {action(SquareTerminal, 'Query', () => openEventQuery(connectionId, stream))}
      {action(Users, 'Persistent subscriptions', () => openSubscriptionsTab(connectionId, { stream }), 'Subscriptions')}
      <FeedResultButton tab={tab} />
      <ExportButton tab={tab} />
      {stream !== ALL && (
        <>
          <IconButton icon={Settings2} label="Stream metadata" aria-pressed={showsMetadata} onClick={onMetadata} />
          <IconButton icon={Trash2} label="Delete the stream…" onClick={onDelete} />
        </>
      )}
    </header>
  );
}
