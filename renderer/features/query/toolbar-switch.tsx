import { Switch } from 'radix-ui';
import { type ReactNode, useId } from 'react';

interface ToolbarSwitchProps {
  readonly label: string;
  /** Shown instead in a narrow toolbar. */
  readonly shortLabel?: string;
  readonly title: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function ToolbarSwitch({ label, shortLabel = label, title, checked, onChange }: ToolbarSwitchProps): ReactNode {
  const id = useId();
  return (
    <label className="toolbar-switch" htmlFor={id} title={title}>
      <Switch.Root id={id} aria-label={label} checked={checked} onCheckedChange={onChange}>
        <Switch.Thumb />
      </Switch.Root>
      <span className="long-label">{label}</span>
      <span className="short-label">{shortLabel}</span>
    </label>
  );
}
