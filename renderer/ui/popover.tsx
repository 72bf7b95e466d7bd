import { Popover as Radix } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { returnFocus } from '../lib/focus-trail.ts';

interface PopoverProps {
  readonly label: string;
  readonly className?: string;
  readonly side?: 'bottom' | 'right';
  readonly trigger: ReactNode;
  /** Mounted only while it is open. */
  readonly children: (close: () => void) => ReactNode;
}

export function Popover({ label, className = '', side, trigger, children }: PopoverProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Radix.Root open={open} onOpenChange={setOpen}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className={`floating ${className}`}
          aria-label={label}
          side={side}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          // After the trigger has had its turn: it may be gone.
          onCloseAutoFocus={() => queueMicrotask(returnFocus)}
        >
          {children(() => setOpen(false))}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
