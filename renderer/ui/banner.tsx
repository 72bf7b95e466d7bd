import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button.tsx';

const ICONS = { good: CircleCheck, info: Info, warning: TriangleAlert, error: CircleAlert };
/** As a server's message may, which would then run on into the hint. */
const ENDS_IN_WORD = /[\p{L}\d]$/u;

interface BannerProps {
  readonly tone: keyof typeof ICONS;
  readonly message: string;
  readonly hint?: string;
  readonly onDismiss?: () => void;
  /** Buttons. */
  readonly children?: ReactNode;
}

export function Banner({ tone, message, hint, onDismiss, children }: BannerProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`banner ${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon />
      <p className="fill prose">
        {message}
        {hint && ENDS_IN_WORD.test(message) && '.'} {hint && <span className="muted">{hint}</span>}
      </p>
      {children}
      {onDismiss && <IconButton icon={X} label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}
