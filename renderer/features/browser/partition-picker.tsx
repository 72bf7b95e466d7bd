import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TopicTab } from '../../../shared/workspace.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Button, PickerButton } from '../../ui/button.tsx';
import { Popover } from '../../ui/popover.tsx';
import { Spinner } from '../../ui/states.tsx';
import { describePartitions } from '../query/range-text.ts';
import { updateTab } from '../tabs/actions.ts';

export function PartitionPicker({ tab }: { tab: TopicTab }): ReactNode {
  const { partitions } = tab.range;
  const value = partitions ? describePartitions(partitions).replace('p', 'P') : 'All partitions';
  return (
    <Popover
      label="Partitions"
      className="partition-picker"
      trigger={<PickerButton icon={Layers} label="Partitions" value={value} />}
    >
      {() => <Choices tab={tab} />}
    </Popover>
  );
}

function Choices({ tab: { id, connectionId, topic, range } }: { tab: TopicTab }): ReactNode {
  const reply = useReply('connection.topics', { connectionId });
  const chosen = range.partitions ?? [];
  const count = reply?.ok ? (reply.value.find(({ name }) => name === topic)?.partitions ?? 0) : 0;
  const all = Array.from({ length: count }, (_, partition) => partition);
  const choose = (partitions: number[]): void =>
    updateTab(id, { range: { ...range, partitions: partitions.length % count ? partitions : undefined } });
  return (
    <>
      <Button aria-pressed={chosen.length === 0} onClick={() => choose([])}>
        All partitions
      </Button>
      {!reply && <Spinner />}
      {reply?.ok === false && <p role="alert">{reply.error.message}</p>}
      <div className="figures">
        {all.map((partition) => (
          <Button
            key={partition}
            variant="quiet"
            aria-pressed={chosen.includes(partition)}
            onClick={() => choose(all.filter((each) => chosen.includes(each) !== (each === partition)))}
          >
            {partition}
          </Button>
        ))}
      </div>
    </>
  );
}
