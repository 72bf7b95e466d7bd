import { DropdownMenu } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';

export interface Point {
  readonly x: number;
  readonly y: number;
}

interface PointMenuProps {
  readonly label: string;
  readonly at: Point;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** One menu for many rows or cells, open at a point of the window for as long as it is mounted. */
export function PointMenu({ label, at, onClose, children }: PointMenuProps): ReactNode {
  const [opener] = useState(document.activeElement);
  const restoreFocus = (): void => {
    // The chosen action may have opened a dialog.
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
  };
  return createPortal(
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger asChild>
        <span aria-hidden style={{ position: 'fixed', left: at.x, top: at.y }} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        className="floating menu"
        aria-label={label}
        aria-labelledby={undefined}
        align="start"
        collisionPadding={8}
        onCloseAutoFocus={restoreFocus}
      >
        {children}
      </DropdownMenu.Content>
    </DropdownMenu.Root>,
    document.body,
  );
}
