import './connection-form.css';
import { ClipboardPaste } from 'lucide-react';
import { type ClipboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { ConnectionCheck } from '../../../../shared/connection-check.ts';
import type { SavedConnection } from '../../../../shared/connections.ts';
import type { ErrorInfo } from '../../../../shared/errors.ts';
import { Banner } from '../../../ui/banner.tsx';
import { Button } from '../../../ui/button.tsx';
import { ConfirmDialog } from '../../../ui/confirm-dialog.tsx';
import { Modal } from '../../../ui/modal.tsx';
import { Spinner } from '../../../ui/states.tsx';
import { saveConnection } from '../store.ts';
import { CheckReport } from './check-report.tsx';
import { ColourField } from './colour-field.tsx';
import { ConfigImport, ConfigNotes } from './config-import.tsx';
import { SegmentsField, TextField } from './fields.tsx';
import { FORMS, KIND_NAMES } from './kind-forms.tsx';
import { looksLikeConfig, looksLikeKurrentString } from './looks-like-config.ts';
import { useForm } from './use-form.ts';

type Outcome =
  | { readonly kind: 'testing' }
  | { readonly kind: 'checked'; readonly check: ConnectionCheck }
  | { readonly kind: 'failed'; readonly error: ErrorInfo };

const NOT_FOR_CONFIGS: ErrorInfo = {
  code: 'INVALID_SETTINGS',
  message: 'That looks like a config, which only a Kafka connection takes.',
  hint: 'Paste each value into its own field.',
};

export function ConnectionDialog({
  connection: saved,
  startAs,
  onClose,
}: {
  connection?: SavedConnection;
  /** The kind of a new one, if not Kafka. */
  startAs?: SavedConnection['kind'];
  onClose: () => void;
}): ReactNode {
  const [outcome, setOutcome] = useState<Outcome>();
  const [importing, setImporting] = useState(false);
  const element = useRef<HTMLFormElement>(null);
  const dropOutcome = (): void => {
    if (outcome?.kind === 'testing') void window.riffle.call('connection.cancelTest', {});
    setOutcome(undefined);
  };
  const [edited, setEdited] = useState(false);
  const [confirming, setConfirming] = useState(false);
  const form = useForm(saved, startAs, () => {
    setEdited(true);
    dropOutcome();
  });
  const { connection, secrets, config, ready, whyMemoryOnly } = form;
  const { description, takesConfig, Fields } = FORMS[connection.kind];
  // The form already says what is wrong with the string.
  const isUnread = connection.kind === 'kurrent' && form.pasted?.kind === 'refused';

  // Straight to a secret that must be entered again, or to what a config has left out.
  useEffect(() => {
    if (!ready) return;
    const wanted = config ? 'input:invalid' : 'input[type="password"]:invalid';
    element.current?.querySelector<HTMLElement>(wanted)?.focus();
  }, [ready, config]);

  const test = async (): Promise<void> => {
    if (!element.current?.reportValidity() || isUnread) return;
    const testing: Outcome = { kind: 'testing' };
    setOutcome(testing);
    const reply = await window.riffle.call('connection.test', { connection, secrets });
    const result: Outcome | undefined = reply.ok
      ? reply.value && { kind: 'checked', check: reply.value }
      : { kind: 'failed', error: reply.error };
    // An edit or another test since then makes this answer stale.
    setOutcome((current) => (current === testing ? result : current));
  };

  const save = async (): Promise<void> => {
    if (isUnread) return;
    const error = await saveConnection({ connection, secrets });
    if (error) setOutcome({ kind: 'failed', error });
    else onClose();
  };

  const importConfig = async (text?: string): Promise<void> => {
    const reply = await window.riffle.call('connection.importConfig', { connectionId: connection.id, text });
    if (!reply.ok) setOutcome({ kind: 'failed', error: reply.error });
    else if (reply.value) {
      form.applyConfig(reply.value);
      setImporting(false);
    }
  };

  const catchConfig = (event: ClipboardEvent): void => {
    const text = event.clipboardData.getData('text');
    const field = event.target as HTMLInputElement | HTMLTextAreaElement;
    if (looksLikeKurrentString(text) && field.type !== 'password' && (!saved || saved.kind === 'kurrent')) {
      event.preventDefault();
      form.applyString(text);
      return;
    }
    if (!looksLikeConfig(text) || field.type === 'password' || (field.type === 'textarea' && field.value)) return;
    // The text area keeps it, to be corrected if it cannot be read.
    if (field.type !== 'textarea') event.preventDefault();
    if (takesConfig) void importConfig(text);
    else setOutcome({ kind: 'failed', error: NOT_FOR_CONFIGS });
  };

  return (
    <Modal
      title={saved ? 'Edit connection' : 'Add a connection'}
      description={description}
      onClose={edited ? () => setConfirming(true) : onClose}
    >
      <form
        ref={element}
        className="connection-form"
        onPaste={catchConfig}
        onSubmit={(event) => {
          event.preventDefault();
          void save();
        }}
      >
        <div className="form connection-fields">
          {!saved && (
            <SegmentsField
              label="Kind"
              names={KIND_NAMES}
              value={connection.kind}
              onChange={(kind) => form.change({ kind })}
            />
          )}
          <div className="name-row">
            <TextField form={form} name="name" label="Name" placeholder="Staging" maxLength={200} autoFocus />
            {takesConfig && (
              <Button icon={ClipboardPaste} aria-pressed={importing} onClick={() => setImporting(!importing)}>
                Paste a config
              </Button>
            )}
          </div>
          <ColourField form={form} />
          {takesConfig && importing && <ConfigImport onImport={importConfig} />}
          {takesConfig && config && !importing && <ConfigNotes config={config} />}
          <Fields form={form} />
        </div>
        {whyMemoryOnly &&
          form.slots.some((slot) => slot.required || secrets[slot.name] || form.standing(slot) !== 'none') && (
            <Banner tone="info" message="Secrets are kept in memory only, until Riffle quits." hint={whyMemoryOnly} />
          )}
        {outcome?.kind === 'failed' && <Banner tone="error" {...outcome.error} />}
        {outcome?.kind === 'checked' && <CheckReport check={outcome.check} form={form} />}
        <div className="actions">
          <Button onClick={outcome?.kind === 'testing' ? dropOutcome : test}>
            {outcome?.kind === 'testing' ? 'Stop the test' : 'Test connection'}
          </Button>
          {outcome?.kind === 'testing' && (
            <p className="actions muted" role="status">
              <Spinner /> Connecting…
            </p>
          )}
          <span className="fill" />
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit">
            Save
          </Button>
        </div>
      </form>
      {confirming && (
        <ConfirmDialog
          title="Discard what you have entered?"
          description="The connection's settings have not been saved."
          action="Discard"
          onConfirm={async () => void onClose()}
          onClose={() => setConfirming(false)}
        />
      )}
    </Modal>
  );
}
