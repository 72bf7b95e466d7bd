import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import type { ReactNode } from 'react';
import { useCommandsPaused } from '../lib/commands.ts';
import { returnFocus } from '../lib/focus-trail.ts';
import { IconButton } from './button.tsx';

interface ModalProps {
  readonly title: string;
  readonly description: string;
  readonly role?: 'dialog' | 'alertdialog';
  readonly wide?: boolean;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Open for as long as it is mounted. */
export function Modal({ title, description, role = 'dialog', wide, onClose, children }: ModalProps): ReactNode {
  useCommandsPaused();
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content
          role={role}
          className={wide ? 'floating dialog wide' : 'floating dialog'}
          // A stray click must not cost what has been typed.
          onInteractOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={returnFocus}
        >
          <header>
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Description className="muted">{description}</Dialog.Description>
          </header>
          {children}
          <IconButton icon={X} label="Close" onClick={onClose} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
