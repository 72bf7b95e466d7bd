import { Forward, Plus, SquareTerminal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CallOutput, Reply } from '../../../shared/ipc.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { FeedResultButton } from '../feldera-feed/feed-button.tsx';
import { ResendDialog } from '../produce/resend-dialog.tsx';
import { useBrowse } from '../runs/store.ts';
import { openRunningTab } from '../tabs/actions.ts';
import { Producer } from './producer.tsx';
import { browseRequest } from './request.ts';
import { useTopicView } from './store.ts';

export function RecordActions({ tab }: { tab: TopicTab }): ReactNode {
  const { decoders } = useTopicView(tab);
  const foundRun = useBrowse(tab.id, ({ id, status }) => (status.rowCount > 0 ? id : undefined));
  const filtered = useBrowse(tab.id, ({ status }) => Boolean(status.view?.filters.length));
  const [producing, setProducing] = useState(false);
  const [resentRun, setResentRun] = useState<string>();
  return (
    <>
      <span className="divider" />
      <Button
        variant="quiet"
        icon={Plus}
        aria-label="Produce"
        title="Write records to this topic"
        onClick={() => setProducing(true)}
      >
        <span className="when-roomy">Produce</span>
      </Button>
      <Button
        variant="quiet"
        icon={Forward}
        aria-label="Resend all"
        title={
          filtered
            ? 'This sends all the records found, so show all of them first'
            : 'Send all the records found to a topic'
        }
        disabled={!foundRun || filtered}
        onClick={() => setResentRun(foundRun)}
      >
        <span className="when-roomy">Resend all</span>
      </Button>
      {producing && <Producer tab={tab} onClose={() => setProducing(false)} />}
      {resentRun && (
        <ResendDialog
          connectionId={tab.connectionId}
          topic={tab.topic}
          runId={resentRun}
          decoders={decoders}
          onClose={() => setResentRun(undefined)}
        />
      )}
      <OpenAsQuery tab={tab} />
      <FeedResultButton tab={tab} />
      <ExportButton tab={tab} />
    </>
  );
}

function OpenAsQuery({ tab }: { tab: TopicTab }): ReactNode {
  const { connectionId, topic } = tab;
  const request = browseRequest(tab, useTopicView(tab));
  const [held, setHeld] = useState<Reply<CallOutput<'browse.asQuery'>>>();
  const close = (): void => setHeld(undefined);
  const open = (text: string): void => {
    close();
    openRunningTab({ title: `${topic} query`, connectionId, text, range: request.range });
  };
  const ask = async (): Promise<void> => {
    const reply = await window.riffle.call('browse.asQuery', { connectionId, request });
    if (reply.ok && reply.value.omitted.length === 0) open(reply.value.text);
    else setHeld(reply);
  };
  return (
    <>
      <Button
        variant="quiet"
        icon={SquareTerminal}
        aria-label="Open as query"
        title="Open this view as ksql"
        onClick={ask}
      >
        <span className="when-roomy">Open as query</span>
      </Button>
      {held?.ok === false && (
        <Modal title="Open as query" description="This view could not be written as ksql." onClose={close}>
          <Banner tone="error" {...held.error} />
        </Modal>
      )}
      {held?.ok && (
        <Modal
          title="Open as query"
          description="ksql cannot express all of this view, so its rows may differ. Left out:"
          onClose={close}
        >
          <ul className="omitted prose">
            {held.value.omitted.map((part) => (
              <li key={part}>{part}</li>
            ))}
          </ul>
          <pre className="code-block">{held.value.text}</pre>
          <div className="actions">
            <span className="fill" />
            <Button onClick={close}>Cancel</Button>
            <Button variant="primary" onClick={() => open(held.value.text)}>
              Open without these
            </Button>
          </div>
        </Modal>
      )}
    </>
  );
}
