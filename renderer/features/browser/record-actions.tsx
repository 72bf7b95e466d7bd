import { SquareTerminal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CallOutput, Reply } from '../../../shared/ipc.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { openRunningTab } from '../tabs/actions.ts';
import { browseRequest } from './request.ts';
import { useTopicView } from './store.ts';

export function RecordActions({ tab }: { tab: TopicTab }): ReactNode {
  return (
    <>
      <span className="divider" />
      <OpenAsQuery tab={tab} />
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
