import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ExportStatus } from '../../../shared/calls/activity.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, PickerButton } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Popover } from '../../ui/popover.tsx';

interface ExportProps {
  readonly status: ExportStatus;
  readonly onSet: () => void;
}

export function ExportPicker({ status, onSet }: ExportProps): ReactNode {
  const { address, exported, lost } = status;
  const counts = `${groupDigits(exported)} exported${lost > 0 ? `, ${groupDigits(lost)} lost` : ''}`;
  return (
    <Popover
      label="OTLP export"
      className="otlp-export"
      trigger={<PickerButton label="OTLP export" value={address ? counts : 'Not exported'} />}
    >
      {(close) => (
        <ExportForm
          status={status}
          onSet={() => {
            close();
            onSet();
          }}
        />
      )}
    </Popover>
  );
}

function ExportForm({ status, onSet }: ExportProps): ReactNode {
  const [typed, setTyped] = useState(status.address);
  const [error, setError] = useState<ErrorInfo>();
  async function exportTo(address: string): Promise<void> {
    const reply = await window.riffle.call('activity.exportTo', { address });
    if (reply.ok) onSet();
    else setError(reply.error);
  }
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    void exportTo(typed);
  };
  return (
    <form className="form" onSubmit={submit}>
      <Field
        label="OTLP/HTTP address"
        placeholder="http://localhost:4318"
        help="New spans are sent there. They name streams, types and ids, and hold no data or metadata."
        maxLength={2000}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      {error && <Banner tone="error" {...error} />}
      <div className="actions">
        <span className="fill" />
        {(status.address || status.error) && <Button onClick={() => exportTo('')}>Stop exporting</Button>}
        <Button type="submit" variant="primary" disabled={typed.trim() === ''}>
          Export spans
        </Button>
      </div>
    </form>
  );
}
