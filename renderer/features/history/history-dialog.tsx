import './history.css';
import '../inspector/inspector.css';
import { HardDriveDownload, History, KeyRound } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { RecordDetail, RecordField } from '../../../shared/browse.ts';
import { fieldLabel } from '../../../shared/field-label.ts';
import { isActive } from '../../../shared/run.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Modal } from '../../ui/modal.tsx';
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx';
import { fieldsOfRecord } from '../browser/seen-fields.ts';
import { oneLine } from '../grid/columns.ts';
import { ASK_ABOVE_BYTES } from '../runs/store.ts';
import { fieldId } from '../values/fields.ts';
import { HistoryCoverage } from './history-coverage.tsx';
import { type HistoryRun, type HistorySubject, useHistory } from './use-history.ts';
import { VersionDetail } from './version-detail.tsx';
import { VersionList } from './version-list.tsx';

const MAX_OPTION_LENGTH = 80;

export function HistoryDialog({ subject, onClose }: { subject: HistorySubject; onClose: () => void }): ReactNode {
  const [field, setField] = useState<RecordField>();
  const [allowLargeRead, setAllowLargeRead] = useState(false);
  const [attempt, setAttempt] = useState(0);
  const askAboveBytes = allowLargeRead ? undefined : ASK_ABOVE_BYTES;
  const run = useHistory({ ...subject, request: { ...subject.request, field, askAboveBytes } }, attempt);
  const reply = useReply('history.record', run?.status.history && { runId: run.id });
  // Kept while the next read starts, so that the choice holds still.
  const [record, setRecord] = useState<RecordDetail>();
  if (!record && reply?.ok && reply.value) setRecord(reply.value);
  return (
    <Modal
      wide
      title={`History in ${subject.request.topic}`}
      description="Every version of this record, oldest first."
      onClose={onClose}
    >
      <div className="history-identity">{record && <Identity record={record} field={field} onChange={setField} />}</div>
      <div className="history-body">
        {run && <Versions key={run.id} run={run} onReadAnyway={() => setAllowLargeRead(true)} />}
      </div>
      {run && !run.status.history?.needsField && (
        <HistoryCoverage run={run} onReadAgain={() => setAttempt(attempt + 1)} />
      )}
    </Modal>
  );
}

interface IdentityProps {
  readonly record: RecordDetail;
  readonly field: RecordField | undefined;
  readonly onChange: (field: RecordField | undefined) => void;
}

function Identity({ record, field, onChange }: IdentityProps): ReactNode {
  const fields = useMemo(() => fieldsOfRecord(record).filter(({ example }) => example !== null), [record]);
  const option = (name: string, { text }: { text: string }): string => `${name} = ${text}`.slice(0, MAX_OPTION_LENGTH);
  return (
    <Choice
      label="Identified by"
      options={[
        ['', record.key.bytes ? option('Key', oneLine(record.key.cell)) : 'Choose a field…'],
        ...fields.map((each) => [fieldId(each.field), option(fieldLabel(each.field), oneLine(each.example))] as const),
      ]}
      value={field ? fieldId(field) : ''}
      onChange={(id) => onChange(fields.find((each) => fieldId(each.field) === id)?.field)}
    />
  );
}

function Versions({ run, onReadAnyway }: { run: HistoryRun; onReadAnyway: () => void }): ReactNode {
  const { phase, history } = run.status;
  const [chosen, setChosen] = useState<number>();
  if (history?.versions) {
    const { versions, own } = history;
    const selected = chosen ?? own;
    return (
      <>
        <VersionList runId={run.id} versions={versions} own={own} selected={selected} onSelect={setChosen} />
        {selected === undefined ? <aside /> : <VersionDetail runId={run.id} index={selected} versions={versions} />}
      </>
    );
  }
  if (history?.needsField) {
    return (
      <EmptyState icon={KeyRound} title="This record has no key" hint="Choose the field that identifies it, above." />
    );
  }
  if (isActive(phase)) return <LoadingState label="Looking for its versions…" />;
  if (phase.kind !== 'failed')
    return <EmptyState icon={History} title="No version was found" hint="Read again to look once more." />;
  if (phase.error.code !== 'LARGE_READ') return <ErrorState error={phase.error} />;
  return (
    <EmptyState icon={HardDriveDownload} title={phase.error.message} hint="A history is looked for in the whole topic.">
      <Button variant="primary" onClick={onReadAnyway}>
        Read anyway
      </Button>
    </EmptyState>
  );
}
