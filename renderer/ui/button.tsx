import { ChevronDown, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  readonly variant?: 'plain' | 'primary' | 'danger' | 'quiet';
  readonly icon?: LucideIcon;
}

export function Button({ variant = 'plain', icon: Icon, className = '', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${variant} ${className}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return <Button variant="quiet" className="icon" aria-label={label} title={label} {...rest} />;
}

/** Shows a setting's value, and opens the choices for it. */
export function PickerButton({ label, value, ...rest }: ButtonProps & { label: string; value: string }): ReactNode {
  return (
    <Button variant="quiet" className="picker" aria-label={`${label}: ${value}`} title={label} {...rest}>
      <span className="truncate">{value}</span>
      <ChevronDown />
    </Button>
  );
}
