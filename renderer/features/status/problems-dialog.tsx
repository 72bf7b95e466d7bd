import { type ReactNode, useState } from 'react';
import type { RecordProblem } from '../../../shared/run.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { useReply } from '../../lib/use-reply.ts';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { Segments } from '../../ui/segments.tsx';
import { ErrorState, LoadingState } from '../../ui/states.tsx';
import type { AnyRun } from '../runs/store.ts';
import { clipboardText, display } from '../values/display.ts';
import { cellBytes, hexDump } from '../values/hex-dump.ts';
import { Value } from '../values/value.tsx';

const WORDING = {
  undecodable: { title: 'Undecodable records', description: 'These records could not be read, and gave no row.' },
  failed: { title: 'Failed records', description: 'An expression failed on each of these records, and gave NULL.' },
};

const IN_A_BROWSE = 'These records could not be decoded, so a search or a filter saw only their bytes.';

interface ProblemsDialogProps {
  readonly run: Pick<AnyRun, 'id' | 'status' | 'kind'>;
  readonly kind: RecordProblem['kind'];
  readonly onClose: () => void;
}

export function ProblemsDialog({ run, kind, onClose }: ProblemsDialogProps): ReactNode {
  const reply = useReply('run.problems', { runId: run.id });
  const total = run.status.counts[kind];
  return (
    <Modal wide {...WORDING[kind]} {...(run.kind === 'browse' && { description: IN_A_BROWSE })} onClose={onClose}>
      {!reply && <LoadingState label="Loading…" />}
      {reply?.ok === false && <ErrorState error={reply.error} />}
      {reply?.ok && <Problems problems={reply.value.filter((problem) => problem.kind === kind)} total={total} />}
    </Modal>
  );
}

export function Problems({ problems, total }: { problems: readonly RecordProblem[]; total: number }): ReactNode {
  const [openIndex, setOpenIndex] = useState(0);
  const open = problems[openIndex];
  return (
    <>
      <div className="problems">
        <ul aria-label="Records">
          {[...problems.entries()].map(([index, { position, cause }]) => (
            <li key={index}>
              <button type="button" aria-current={index === openIndex} onClick={() => setOpenIndex(index)}>
                <span className="truncate">{position}</span>
                <span className="truncate muted">{cause}</span>
              </button>
            </li>
          ))}
        </ul>
        {open && <ProblemDetail key={openIndex} problem={open} />}
      </div>
      {total > problems.length && (
        <p className="muted">
          The first {groupDigits(problems.length)} of {counted(total, 'record')}.
        </p>
      )}
    </>
  );
}

function ProblemDetail({ problem: { position, cause, key, value, truncated } }: { problem: RecordProblem }): ReactNode {
  const isText = display(value, 0).kind !== 'bytes';
  const [view, setView] = useState<'Text' | 'Hex'>(isText ? 'Text' : 'Hex');
  const bytes = cellBytes(value);
  const shown = view === 'Hex' ? hexDump(bytes) : isText ? clipboardText(value) : new TextDecoder().decode(bytes);
  return (
    <section className="problem" aria-label="Record">
      <h3 className="prose">{position}</h3>
      <p className="prose problem-cause">{cause}</p>
      <p className="prose">
        <span className="muted">Key</span> <Value {...display(key, 200)} />
      </p>
      <div className="actions">
        <Segments label="Show the value as" options={['Text', 'Hex']} value={view} onChange={setView} />
        <span className="fill muted">{truncated && 'Only the start of the value is kept.'}</span>
        <CopyButton label="Copy the value" text={() => clipboardText(value)} />
      </div>
      <pre className="code-block fill">{shown}</pre>
    </section>
  );
}
