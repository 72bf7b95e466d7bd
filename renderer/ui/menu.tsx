import { Check, Copy, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';

interface MenuProps {
  readonly trigger: ReactNode;
  /** Mounted only while the menu is open. */
  readonly children: ReactNode;
}

export function Menu({ trigger, children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="floating menu" align="start" sideOffset={4} collisionPadding={8}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  readonly label: string;
  readonly onSelect: () => void;
}

export function MenuAction({ icon: Icon, label, onSelect }: ItemProps & { icon: LucideIcon }): ReactNode {
  return (
    <DropdownMenu.Item className="menu-item" onSelect={onSelect}>
      <Icon />
      {label}
    </DropdownMenu.Item>
  );
}

export function MenuToggle({ label, checked, onSelect }: ItemProps & { checked: boolean }): ReactNode {
  return (
    <DropdownMenu.CheckboxItem className="menu-item" checked={checked} onSelect={onSelect}>
      {checked && <Check />}
      {label}
    </DropdownMenu.CheckboxItem>
  );
}

export function MenuChoice({
  label,
  detail,
  chosen,
  onSelect,
}: ItemProps & { detail?: string; chosen: boolean }): ReactNode {
  return (
    <DropdownMenu.Item className="menu-item" role="menuitemradio" aria-checked={chosen} onSelect={onSelect}>
      {chosen && <Check />}
      <span className="truncate">{label}</span>
      {detail && <span className="muted truncate">{detail}</span>}
    </DropdownMenu.Item>
  );
}

export function CopyName({ name }: { name: string }): ReactNode {
  return <MenuAction icon={Copy} label="Copy name" onSelect={() => navigator.clipboard.writeText(name)} />;
}
