import './chip.css';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button.tsx';

interface FilterChipProps {
  /** What it says, in plain text. */
  readonly text: string;
  readonly onRemove: () => void;
  readonly children: ReactNode;
}

/** An item of a list of filters. */
export function FilterChip({ text, onRemove, children }: FilterChipProps): ReactNode {
  return (
    <li className="filter-chip">
      {children}
      <IconButton icon={X} label={`Remove the filter ${text}`} onClick={onRemove} />
    </li>
  );
}
