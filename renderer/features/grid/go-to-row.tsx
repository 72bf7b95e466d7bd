import { type FormEvent, type ReactNode, useState } from 'react';
import { counted } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';

interface GoToRowProps {
  readonly rowCount: number;
  readonly onGo: (index: number) => void;
  readonly onClose: () => void;
}

export function GoToRow({ rowCount, onGo, onClose }: GoToRowProps): ReactNode {
  const [typed, setTyped] = useState('');
  const [refused, setRefused] = useState<string>();
  const go = (event: FormEvent): void => {
    event.preventDefault();
    const digits = typed.replace(/[\s,_]/g, '');
    const number = /^\d+$/.test(digits) ? Number(digits) : 0;
    if (number < 1 || number > rowCount) setRefused(typed);
    else {
      onClose();
      onGo(number - 1);
    }
  };
  return (
    <Modal title="Go to row" description={`Of ${counted(rowCount, 'row')}, as they are shown.`} onClose={onClose}>
      <form className="go-to-row" onSubmit={go}>
        <Field
          label="Row"
          inputMode="numeric"
          required
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" variant="primary">
          Go
        </Button>
      </form>
      {refused === typed && (
        <Banner
          tone="error"
          message={`There is no row ${typed}.`}
          hint={`Give a whole number from 1 to ${rowCount.toLocaleString('en')}.`}
        />
      )}
    </Modal>
  );
}
