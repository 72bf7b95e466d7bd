import { type ReactNode, useState } from 'react';
import type { SaveOutcome } from '../../../shared/calls/feldera.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Reply } from '../../../shared/ipc.ts';
import type { PipelineTab } from '../../../shared/workspace.ts';
import { Banner } from '../../ui/banner.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { updateTab } from '../tabs/actions.ts';
import { wakeTab } from '../tabs/asleep.tsx';
import { WriteForm } from '../writes/write-form.tsx';

export type Saving =
  | { readonly kind: 'create' }
  | { readonly kind: 'update'; readonly failure?: ErrorInfo }
  | { readonly kind: 'conflict'; readonly theirs: string };

const NAME = /^[a-z\d]([\w-]{0,61}[a-z\d])?$/i;

/** Creates the pipeline unless there is a program that it `replaces`. The tab's text is never touched. */
export async function saveProgram(tab: PipelineTab, name: string, replaces?: string): Promise<Reply<SaveOutcome>> {
  const { id, connectionId, text: code } = tab;
  const reply = await window.riffle.call('feldera.save', { connectionId, name, code, replaces });
  if (reply.ok && reply.value.kind === 'saved') {
    updateTab(id, { name, base: code, ...(name !== tab.name && { title: name }) });
    wakeTab(id);
  }
  return reply;
}

interface SaveDialogProps {
  readonly tab: PipelineTab;
  readonly saving: Saving;
  /** Without a next step, the dialog closes. */
  readonly onNext: (saving?: Saving) => void;
}

export function SaveDialog({ tab, saving, onNext }: SaveDialogProps): ReactNode {
  const server = useConnectionName(tab.connectionId);
  const [typed, setTyped] = useState(tab.name ?? '');
  const name = typed.trim();
  const { title, description, action, replaces } = {
    create: {
      title: `Create a pipeline on ${server}`,
      description: 'The server compiles the program. Nothing runs until you start it.',
      action: 'Create',
      replaces: undefined,
    },
    update: {
      title: `Update ${name} on ${server}?`,
      description: 'Its program is replaced and compiled again.',
      action: 'Update',
      replaces: tab.base ?? '',
    },
    conflict: {
      title: `Someone else has changed ${name}`,
      description: 'The server now has the program below, and not the one that you loaded. Replacing it loses theirs.',
      action: 'Replace',
      replaces: saving.kind === 'conflict' ? saving.theirs : undefined,
    },
  }[saving.kind];
  const close = (): void => onNext();
  const write = async (): Promise<Reply<unknown>> => {
    if (saving.kind === 'update') onNext({ kind: 'update' });
    const reply = await saveProgram(tab, name, replaces);
    if (reply.ok) onNext(reply.value.kind === 'conflict' ? reply.value : undefined);
    return reply;
  };
  return (
    <Modal
      role={saving.kind === 'create' ? 'dialog' : 'alertdialog'}
      title={title}
      description={description}
      wide={saving.kind === 'conflict'}
      onClose={close}
    >
      <WriteForm
        connectionId={tab.connectionId}
        action={action}
        variant={saving.kind === 'conflict' ? 'danger' : 'primary'}
        ready={saving.kind !== 'create' || NAME.test(name)}
        write={write}
        onWritten={() => {}}
        onCancel={close}
      >
        {saving.kind === 'create' && (
          <Field
            label="Name"
            value={typed}
            aria-invalid={name !== '' && !NAME.test(name)}
            help="Up to 63 letters, digits, - and _, with a letter or a digit at each end."
            onChange={(event) => setTyped(event.target.value)}
          />
        )}
        {saving.kind === 'conflict' && <pre className="code-block their-program">{saving.theirs}</pre>}
        {saving.kind === 'update' && saving.failure && <Banner tone="error" {...saving.failure} />}
      </WriteForm>
    </Modal>
  );
}
