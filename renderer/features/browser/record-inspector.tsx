import { Columns3, Send } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { RecordDetail } from '../../../shared/browse.ts';
import type { Side } from '../../../shared/decoding.ts';
import type { Reply } from '../../../shared/ipc.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { Banner } from '../../ui/banner.tsx';
import { IconButton } from '../../ui/button.tsx';
import { Inspector } from '../inspector/inspector.tsx';
import { type Item, recordSubject } from '../inspector/subject.ts';
import { useBrowse } from '../runs/store.ts';
import { canBeColumn, FieldMenuItems } from './field-menu.tsx';
import { hasField, toggleColumn, useTopicView } from './store.ts';

interface RecordInspectorProps {
  readonly tab: TopicTab;
  readonly runId: string;
  readonly row: number;
  readonly onResend: (record: RecordDetail) => void;
  readonly onClose: () => void;
}

/** The latest record to arrive, which is asked for again whenever the run's rows are decoded afresh. */
function useRecord(
  runId: string,
  row: number,
  generation?: number,
): { row: number; reply: Reply<RecordDetail> } | undefined {
  const [loaded, setLoaded] = useState<{ row: number; reply: Reply<RecordDetail> }>();
  const queue = useRef<Promise<void>>(Promise.resolve());
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new generation is the reason to ask again
  useEffect(() => {
    let wanted = true;
    // One at a time, so that an arrow key held down skips records and does not pile up large ones.
    queue.current = queue.current.then(async () => {
      if (wanted) setLoaded({ row, reply: await window.riffle.call('browse.record', { runId, row }) });
    });
    return () => {
      wanted = false;
    };
  }, [runId, row, generation]);
  return loaded;
}

export function RecordInspector({ tab, runId, row, onResend, onClose }: RecordInspectorProps): ReactNode {
  const { columns } = useTopicView(tab);
  const search = useBrowse(tab.id, ({ request }) => request.search);
  const loaded = useRecord(
    runId,
    row,
    useBrowse(tab.id, ({ status }) => status.generation),
  );
  const record = loaded?.reply.ok ? loaded.reply.value : undefined;
  const subject = useMemo(() => record && recordSubject(tab.topic, record), [tab.topic, record]);
  const [saved, setSaved] = useState<Reply<string | undefined>>();
  const dismiss = (): void => setSaved(undefined);

  const onSave = async (side: Side): Promise<void> => {
    if (loaded) setSaved(await window.riffle.call('browse.saveBytes', { runId, row: loaded.row, side }));
  };
  const itemButton = ({ name, field }: Item): ReactNode =>
    field &&
    canBeColumn(field) && (
      <IconButton
        icon={Columns3}
        label={`Show ${name} as a column`}
        aria-pressed={hasField(columns, field)}
        onClick={() => toggleColumn(tab, field)}
      />
    );
  const itemMenu = ({ field, cell }: Item): ReactNode =>
    field && <FieldMenuItems tab={tab} field={field} cell={cell} />;
  const actions = (
    <IconButton icon={Send} label="Resend this record" disabled={!record} onClick={() => record && onResend(record)} />
  );
  const notice = (
    <>
      {loaded?.reply.ok === false && <Banner tone="error" {...loaded.reply.error} />}
      {saved?.ok === false && <Banner tone="error" {...saved.error} onDismiss={dismiss} />}
      {saved?.ok && saved.value && <Banner tone="good" message={`Saved to ${saved.value}`} onDismiss={dismiss} />}
      {record?.aborted && (
        <Banner
          tone="warning"
          message="Its transaction was aborted."
          hint="Readers of committed records never see it."
        />
      )}
      {record?.openTransaction && (
        <Banner tone="warning" message="Its transaction is still open." hint="It may yet be aborted." />
      )}
    </>
  );
  return (
    <Inspector
      subject={subject}
      busy={loaded?.row !== row}
      record={{ search, actions, notice, itemButton, itemMenu, onSave }}
      onClose={onClose}
    />
  );
}
