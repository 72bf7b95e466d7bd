import { Columns3, Send } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { RecordDetail } from '../../../shared/browse.ts';
import type { Reply } from '../../../shared/ipc.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { useLatest } from '../../lib/use-latest.ts';
import { Banner } from '../../ui/banner.tsx';
import { IconButton } from '../../ui/button.tsx';
import { showRecordHistory } from '../history/store.ts';
import { Inspector } from '../inspector/inspector.tsx';
import { SavedBanner } from '../inspector/saved-banner.tsx';
import { type Item, isSide, type PayloadName, recordSubject } from '../inspector/subject.ts';
import { runOf, useBrowse } from '../runs/store.ts';
import { canBeColumn, FieldMenuItems } from './field-menu.tsx';
import { hasField, toggleColumn, useTopicView } from './store.ts';

interface RecordInspectorProps {
  readonly tab: TopicTab;
  readonly runId: string;
  readonly row: number;
  readonly onResend: (record: RecordDetail) => void;
  readonly onClose: () => void;
}

function askRecord({ runId, row }: { runId: string; row: number }): Promise<Reply<RecordDetail>> {
  return window.riffle.call('browse.record', { runId, row });
}

export function RecordInspector({ tab, runId, row, onResend, onClose }: RecordInspectorProps): ReactNode {
  const { columns } = useTopicView(tab);
  const search = useBrowse(tab.id, ({ request }) => request.search);
  // The record is asked for again whenever the run's rows are decoded afresh.
  const generation = useBrowse(tab.id, ({ status }) => status.generation);
  const question = useMemo(() => ({ runId, row, generation }), [runId, row, generation]);
  const loaded = useLatest(question, askRecord);
  const record = loaded?.answer.ok ? loaded.answer.value : undefined;
  const subject = useMemo(() => record && recordSubject(tab.topic, record), [tab.topic, record]);
  const [saved, setSaved] = useState<Reply<string | undefined>>();

  const onSave = async (side: PayloadName): Promise<void> => {
    if (loaded && isSide(side))
      setSaved(await window.riffle.call('browse.saveBytes', { runId, row: loaded.question.row, side }));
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
      {loaded?.answer.ok === false && <Banner tone="error" {...loaded.answer.error} />}
      <SavedBanner saved={saved} onDismiss={() => setSaved(undefined)} />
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
  const showHistory = (): void => {
    const run = runOf(tab.id);
    if (record && run?.kind === 'browse') showRecordHistory(run, row, record);
  };
  return (
    <Inspector
      tabId={tab.id}
      onHistory={showHistory}
      subject={subject}
      busy={loaded?.question.row !== row}
      record={{ search, actions, notice, itemButton, itemMenu, onSave }}
      onClose={onClose}
    />
  );
}
