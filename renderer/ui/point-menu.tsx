import { DropdownMenu } from 'radix-ui';
import type { FocusEvent, ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { returnFocus } from '../lib/focus-trail.ts';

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

/** Radix does this only for a menu that was mounted before the key was pressed. */
function enterByKeyboard({ target, currentTarget: menu, relatedTarget }: FocusEvent<HTMLElement>): void {
  if (target === menu && !menu.contains(relatedTarget) && menu.matches(':focus-visible'))
    menu.querySelector<HTMLElement>('[role^="menuitem"]:not([data-disabled])')?.focus();
}

/** One menu for many rows or cells, open at a point of the window for as long as it is mounted. */
export function PointMenu({ label, at, onClose, children }: PointMenuProps): ReactNode {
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
        onFocus={enterByKeyboard}
        onCloseAutoFocus={returnFocus}
      >
        {children}
      </DropdownMenu.Content>
    </DropdownMenu.Root>,
    document.body,
  );
}
