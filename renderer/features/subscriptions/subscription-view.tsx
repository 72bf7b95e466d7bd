import { Pencil, SquareArrowOutUpRight, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { GroupState } from '../../../shared/calls/subscriptions.ts';
import { ALL } from '../../../shared/events.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Segments } from '../../ui/segments.tsx';
import { openStreamTab } from '../events/actions.ts';
import { NO_HISTORY, SAMPLE_MS, withLags } from '../groups/history.ts';
import { LagChart } from '../groups/lag-chart.tsx';
import { PolledView } from '../tabs/polled-view.tsx';
import { usePolled } from '../tabs/use-polled.ts';
import { ConsumePane } from './consume-pane.tsx';
import { DeleteDialog } from './delete-dialog.tsx';
import { Count, LagLabel, StatusLabel } from './figures.tsx';
import { ConsumerTable, SettingsTable } from './group-tables.tsx';
import { ParkedPane } from './parked-pane.tsx';
import { placeText } from './settings.ts';
import type { GroupTarget } from './target.ts';
import { UpdateDialog } from './update-dialog.tsx';
import { useConsumer } from './use-consumer.ts';

const SECTIONS = ['Consumers', 'Parked', 'Consume', 'Settings'] as const;

interface SubscriptionViewProps {
  readonly tabId: string;
  readonly target: GroupTarget;
  readonly onDeleted: () => void;
}

export function SubscriptionView({ tabId, target, onDeleted }: SubscriptionViewProps): ReactNode {
  const { connectionId, stream } = target;
  const [section, setSection] = useState<(typeof SECTIONS)[number]>('Consumers');
  const [dialog, setDialog] = useState<'update' | 'delete'>();
  const [history, setHistory] = useState(NO_HISTORY);
  const record = ({ lag }: GroupState): void => {
    const count = lag?.kind === 'events' ? lag.count : lag?.kind === 'none' ? 0 : null;
    setHistory(withLags(history, new Map([[stream, count]]), Math.floor(Date.now() / 1000) * 1000));
  };
  const polled = usePolled('subscription.describe', target, { everyMs: SAMPLE_MS, onValue: record });
  const consumer = useConsumer(tabId, target);
  const close = (): void => setDialog(undefined);

  return (
    <PolledView connectionId={connectionId} polled={polled} subject="the group">
      {(state) => (
        <>
          <div className="group-head subscription-head">
            <GroupFacts state={state} />
            <IconButton
              icon={SquareArrowOutUpRight}
              label={state.checkpoint === undefined ? 'Open the stream' : 'Open the stream at the checkpoint'}
              onClick={() => openStreamTab(connectionId, stream, { at: state.checkpoint })}
            />
            <Button icon={Pencil} onClick={() => setDialog('update')}>
              Edit…
            </Button>
            <Button icon={Trash2} onClick={() => setDialog('delete')}>
              Delete…
            </Button>
          </div>
          <div className="bar">
            <Segments label="Show" options={SECTIONS} value={section} onChange={setSection} />
            <span className="fill" />
            {consumer.phase.kind === 'joined' && (
              <>
                <span className="subscription-warning truncate">Riffle is taking events from this group</span>
                <Button onClick={consumer.stop}>Stop consuming</Button>
              </>
            )}
          </div>
          {consumer.phase.kind === 'idle' && consumer.phase.error && (
            <Banner tone="error" {...consumer.phase.error} onDismiss={consumer.stop} />
          )}
          {section === 'Consumers' && stream !== ALL && <LagChart history={history} />}
          <div className="fill">
            {section === 'Consumers' && <ConsumerTable consumers={state.consumers} />}
            {section === 'Parked' && <ParkedPane target={target} parked={state.parked} onReplay={polled.refresh} />}
            {section === 'Consume' && <ConsumePane target={target} settings={state.settings} consumer={consumer} />}
            {section === 'Settings' && <SettingsTable settings={state.settings} />}
          </div>
          {dialog === 'update' && (
            <UpdateDialog
              target={target}
              state={state}
              onUpdated={() => {
                close();
                polled.refresh();
              }}
              onClose={close}
            />
          )}
          {dialog === 'delete' && <DeleteDialog target={target} onDeleted={onDeleted} onClose={close} />}
        </>
      )}
    </PolledView>
  );
}

function GroupFacts({ state }: { state: GroupState }): ReactNode {
  const { status, lag, checkpoint, inFlight, awaitingRetry, parked, consumers } = state;
  const facts = {
    State: <StatusLabel status={status} />,
    Lag: <LagLabel lag={lag} />,
    Checkpoint: checkpoint === undefined ? <span className="muted">None yet</span> : placeText(checkpoint),
    'In flight': <Count value={inFlight} />,
    'To retry': <Count value={awaitingRetry} />,
    Parked: <Count value={parked} warns />,
    Consumers: <Count value={consumers.length} />,
  };
  return <Facts facts={facts} />;
}
