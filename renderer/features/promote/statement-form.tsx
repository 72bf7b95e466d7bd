import './promote.css';
import { type ReactNode, useState } from 'react';
import type { FormStatement } from '../../../shared/calls/promote.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { runStatements } from '../runs/run-statements.ts';
import { WriteForm } from '../writes/write-form.tsx';

interface StatementFormProps {
  readonly connectionId: string;
  readonly action: string;
  /** For what the fields now hold, once main has made it. */
  readonly reply: Reply<FormStatement> | undefined;
  /** This very statement has been run. */
  readonly isDone?: boolean;
  readonly onWritten: () => void;
  readonly onCancel: () => void;
  readonly children: (fieldErrors: FormStatement['fieldErrors']) => ReactNode;
}

/** Fields, and below them the one statement that they make. */
export function StatementForm({ reply, isDone, children, ...form }: StatementFormProps): ReactNode {
  // The last one stays in view between keystrokes, but only the present one can be run.
  const [shown, setShown] = useState(reply);
  if (reply && reply !== shown) setShown(reply);
  const text = reply?.ok ? reply.value.text : undefined;
  const statement: FormStatement | undefined =
    shown && (shown.ok ? shown.value : { fieldErrors: [], error: shown.error.message });
  return (
    <WriteForm
      {...form}
      variant="primary"
      ready={text !== undefined && !isDone}
      write={() => runStatements(form.connectionId, text ?? '')}
    >
      {children(statement?.fieldErrors ?? [])}
      <output className="form-statement prose" aria-label="Statement" data-valid={statement?.text !== undefined}>
        {statement && (statement.text ?? statement.error ?? 'Correct the fields above.')}
      </output>
    </WriteForm>
  );
}

export function FieldError({ id, error }: { id: string; error: string | undefined }): ReactNode {
  return (
    error && (
      <p id={id} className="form-error">
        {error}
      </p>
    )
  );
}
