import { Switch } from 'radix-ui';
import { type ReactNode, useId } from 'react';

interface ToolbarSwitchProps {
  readonly label: string;
  readonly title: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function ToolbarSwitch({ label, title, checked, onChange }: ToolbarSwitchProps): ReactNode {
  const id = useId();
  return (
    <label className="toolbar-switch" htmlFor={id} title={title}>
      <Switch.Root id={id} checked={checked} onCheckedChange={onChange}>
        <Switch.Thumb />
      </Switch.Root>
      <span className="truncate">{label}</span>
    </label>
  );
}
