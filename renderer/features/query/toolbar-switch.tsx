import { Switch } from 'radix-ui';
import { type ReactNode, useId } from 'react';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { useInFront } from '../tabs/in-front.ts';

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

/** The switch that the command `live` turns. */
export function LiveToggle({ title, checked, onChange }: Omit<ToolbarSwitchProps, 'label'>): ReactNode {
  useCommand('live', () => onChange(!checked), useInFront());
  return (
    <ToolbarSwitch label="Live" title={`${title} (${shortcutLabel('live')})`} checked={checked} onChange={onChange} />
  );
}
