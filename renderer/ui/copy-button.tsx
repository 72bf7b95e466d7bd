import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from './button.tsx';

export function CopyButton({ label, text }: { label: string; text: () => string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text());
    setCopied(true);
  };
  const reset = (): void => setCopied(false);
  return <IconButton icon={copied ? Check : Copy} label={label} onClick={copy} onBlur={reset} onPointerLeave={reset} />;
}
