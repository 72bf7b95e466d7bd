import { Popover as Radix } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import type { Point } from './point-menu.tsx';

interface PointPopoverProps {
  readonly label: string;
  readonly className: string;
  readonly at: Point;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Open at a point of the window for as long as it is mounted. */
export function PointPopover({ label, className, at, onClose, children }: PointPopoverProps): ReactNode {
  const [opener] = useState(document.activeElement);
  const [anchor] = useState({ current: { getBoundingClientRect: () => new DOMRect(at.x, at.y) } });
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Anchor virtualRef={anchor} />
      <Radix.Portal>
        <Radix.Content
          className={`floating ${className}`}
          aria-label={label}
          align="start"
          collisionPadding={8}
          // The menu that opened it gives the focus back as it closes.
          onFocusOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
