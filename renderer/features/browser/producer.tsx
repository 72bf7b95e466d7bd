import { type ReactNode, useState } from 'react';
import type { RecordDetail } from '../../../shared/browse.ts';
import type { DecoderChoice, Side } from '../../../shared/decoding.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { ProduceDialog } from '../produce/produce-dialog.tsx';
import { runOf } from '../runs/store.ts';
import { useTopicView } from './store.ts';

interface ProducerProps {
  readonly tab: TopicTab;
  /** To edit and send again. */
  readonly record?: RecordDetail;
  readonly onClose: () => void;
}

/** Offers to write in the formats that the topic is being read in. */
export function Producer({ tab, record, onClose }: ProducerProps): ReactNode {
  const chosen = useTopicView(tab).decoders;
  const [decoders] = useState(() => {
    const settled = (side: Side): DecoderChoice => {
      const kind = runOf(tab.id)?.status.browse?.guessed?.[side];
      return chosen[side].kind === 'auto' && kind && kind !== 'file' ? { kind } : chosen[side];
    };
    return { key: settled('key'), value: settled('value') };
  });
  return (
    <ProduceDialog
      connectionId={tab.connectionId}
      topic={tab.topic}
      record={record}
      decoders={decoders}
      onClose={onClose}
    />
  );
}
