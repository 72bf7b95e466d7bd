import { RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type GroupDetail, type OffsetChange, partitionKey, type ResetRow } from '../../../shared/admin.ts';
import { counted } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, PickerButton } from '../../ui/button.tsx';
import { Menu, MenuChoice } from '../../ui/menu.tsx';
import { Modal } from '../../ui/modal.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { usePolled } from '../tabs/use-polled.ts';
import { WriteForm } from '../writes/write-form.tsx';
import { describeChange, lagChange, ResetTable } from './reset-table.tsx';
import { type TargetDraft, TargetFields, toTarget } from './reset-target.tsx';

const TYPING_MS = 200;
const ALL_TOPICS = 'All topics';

interface ResetDialogProps {
  readonly connectionId: string;
  readonly detail: GroupDetail;
  readonly onReset: (partitions: number) => void;
  readonly onClose: () => void;
}

export function ResetDialog({ connectionId, detail, onReset, onClose }: ResetDialogProps): ReactNode {
  const { group, members = [] } = detail;
  const [draft, setDraft] = useState<TargetDraft>({ kind: 'Earliest', text: '' });
  const [scope, setScope] = useState(ALL_TOPICS);
  const [leftOut, setLeftOut] = useState<ReadonlySet<string>>(new Set());
  // The group goes on being watched, and a partition that appears meanwhile must not join the reset unseen.
  const [known] = useState(detail.partitions);
  const scoped = known.filter(({ topic }) => scope === ALL_TOPICS || topic === scope);
  const partitions = scoped.map(({ topic, partition }) => ({ topic, partition }));
  const target = toTarget(draft);
  const preview = usePolled('group.previewReset', target && { connectionId, group, partitions, target }, {
    afterMs: TYPING_MS,
  });

  const rows: readonly ResetRow[] =
    preview.value ?? scoped.map(({ topic, partition, committed }) => ({ topic, partition, from: committed }));
  const isChosen = (row: ResetRow): boolean => !leftOut.has(partitionKey(row));
  const choose = (some: readonly ResetRow[], chosen: boolean): void => {
    const keys = new Set(leftOut);
    for (const row of some) keys[chosen ? 'delete' : 'add'](partitionKey(row));
    setLeftOut(keys);
  };
  const changes = rows
    .filter(isChosen)
    .flatMap(({ topic, partition, from, to }): OffsetChange[] =>
      to === undefined || to === from ? [] : [{ topic, partition, from, to }],
    );

  function summarize(): string {
    if (!target) return 'Complete the target to see a preview.';
    if (!preview.value) return preview.error ? '' : 'Working out the preview…';
    if (changes.length === 0) return 'No chosen offset would move.';
    const change = rows.filter(isChosen).reduce((sum, row) => sum + lagChange(row), 0);
    return `${counted(changes.length, 'offset')} will move, and lag will change by ${describeChange(change)}.`;
  }

  const description = `On ${useConnectionName(connectionId)}. Exactly the new offsets shown here are committed.`;
  return (
    <Modal wide title={`Reset the offsets of ${group}`} description={description} onClose={onClose}>
      <WriteForm
        connectionId={connectionId}
        action="Reset offsets"
        variant="danger"
        ready={changes.length > 0 && members.length === 0 && !preview.error}
        write={() => window.riffle.call('group.reset', { connectionId, group, changes })}
        onWritten={() => onReset(changes.length)}
        onCancel={onClose}
      >
        <TargetFields draft={draft} onChange={setDraft} />
        <ResetTable rows={rows} isChosen={isChosen} onChoose={choose} />
        <div className="actions">
          <Menu trigger={<PickerButton label="Topic" value={scope} />}>
            {[ALL_TOPICS, ...new Set(known.map(({ topic }) => topic))].map((each) => (
              <MenuChoice key={each} label={each} chosen={each === scope} onSelect={() => setScope(each)} />
            ))}
          </Menu>
          <p className="fill muted" role="status">
            {summarize()}
          </p>
          <Button variant="quiet" icon={RefreshCw} disabled={!target} onClick={preview.refresh}>
            Preview again
          </Button>
        </div>
        {preview.error && <Banner tone="error" {...preview.error} />}
        {members.length > 0 && (
          <Banner
            tone="warning"
            message={`The group has ${counted(members.length, 'member')}.`}
            hint="Stop its consumers first: they would overwrite a reset."
          />
        )}
      </WriteForm>
    </Modal>
  );
}
