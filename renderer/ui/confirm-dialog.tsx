import { type ReactNode, useState } from 'react';
import type { ErrorInfo } from '../../shared/errors.ts';
import { Banner } from './banner.tsx';
import { Button } from './button.tsx';
import { Modal } from './modal.tsx';

interface ConfirmDialogProps {
  readonly title: string;
  readonly description: string;
  /** The name of the button that goes ahead. */
  readonly action: string;
  /** A failure keeps the dialog open. */
  readonly onConfirm: () => Promise<ErrorInfo | undefined>;
  readonly onClose: () => void;
  readonly children?: ReactNode;
}

export function ConfirmDialog({
  title,
  description,
  action,
  onConfirm,
  onClose,
  children,
}: ConfirmDialogProps): ReactNode {
  const [error, setError] = useState<ErrorInfo>();
  const confirm = async (): Promise<void> => {
    const failure = await onConfirm();
    if (failure) setError(failure);
    else onClose();
  };
  return (
    <Modal role="alertdialog" title={title} description={description} onClose={onClose}>
      {children}
      {error && <Banner tone="error" {...error} />}
      <div className="actions">
        <span className="fill" />
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="danger" onClick={confirm}>
          {action}
        </Button>
      </div>
    </Modal>
  );
}
