import { RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type GroupDetail, totalLag } from '../../../shared/admin.ts';
import { counted } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { TableFilter } from '../../ui/data-table.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Segments } from '../../ui/segments.tsx';
import { PolledView } from '../tabs/polled-view.tsx';
import { usePolled } from '../tabs/use-polled.ts';
import { StateLabel } from './group-list.tsx';
import { type History, SAMPLE_MS, STUCK_MS, standingMs } from './history.ts';
import { LagChart } from './lag-chart.tsx';
import { MemberTable } from './member-table.tsx';
import { PartitionTable } from './partition-table.tsx';
import { ResetDialog } from './reset-dialog.tsx';
import { describeLag, describeType } from './wording.ts';

const SECTIONS = ['Partitions', 'Members'] as const;

interface GroupViewProps {
  readonly connectionId: string;
  readonly group: string;
  readonly history: History;
  readonly onSample: (detail: GroupDetail) => void;
}

export function GroupView({ connectionId, group, history, onSample }: GroupViewProps): ReactNode {
  const polled = usePolled('group.describe', { connectionId, group }, { everyMs: SAMPLE_MS, onValue: onSample });
  const [section, setSection] = useState<(typeof SECTIONS)[number]>('Partitions');
  const [filter, setFilter] = useState('');
  const [resetting, setResetting] = useState(false);
  const [done, setDone] = useState<string>();
  const onReset = (partitions: number): void => {
    setResetting(false);
    setDone(`Reset the offsets of ${counted(partitions, 'partition')}.`);
    polled.refresh();
  };
  return (
    <PolledView connectionId={connectionId} polled={polled} subject="the group">
      {(detail) => (
        <>
          {detail.problem && <Banner tone="warning" message={detail.problem} />}
          {done && <Banner tone="good" message={done} onDismiss={() => setDone(undefined)} />}
          <div className="group-head">
            <GroupFacts detail={detail} history={history} />
            <Button icon={RotateCcw} disabled={detail.partitions.length === 0} onClick={() => setResetting(true)}>
              Reset offsets…
            </Button>
          </div>
          <LagChart history={history} />
          <div className="bar">
            <Segments label="Show" options={SECTIONS} value={section} onChange={setSection} />
            <span className="fill" />
            <TableFilter label="Filter by topic or member" value={filter} onChange={setFilter} />
          </div>
          <div className="fill">
            {section === 'Partitions' ? (
              <PartitionTable connectionId={connectionId} detail={detail} history={history} filter={filter} />
            ) : (
              <MemberTable detail={detail} filter={filter} />
            )}
          </div>
          {resetting && (
            <ResetDialog
              connectionId={connectionId}
              detail={detail}
              onReset={onReset}
              onClose={() => setResetting(false)}
            />
          )}
        </>
      )}
    </PolledView>
  );
}

function GroupFacts({ detail, history }: { detail: GroupDetail; history: History }): ReactNode {
  const { state, type, assignor, members, partitions } = detail;
  const stuck = partitions.filter((row) => standingMs(history, row) >= STUCK_MS).length;
  const lag = totalLag(partitions);
  const facts: Record<string, ReactNode> = {
    State: <StateLabel state={state} />,
    Type: describeType(type),
    Assignor: assignor,
    Members: members?.length ?? '–',
    Lag: `${describeLag(lag)}${lag && partitions.some(({ problem }) => problem) ? '+' : ''}`,
    Stuck: stuck > 0 ? <span className="group-stuck">{counted(stuck, 'partition')}</span> : undefined,
  };
  return <Facts facts={facts} />;
}
