import './writes.css';
import { Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { isActive } from '../../../shared/run.ts';
import { counted } from '../../../shared/wording.ts';
import type { Run } from '../runs/store.ts';

/** Says that a run writes, and how much it has written. */
export function SentNote({ run: { query, status } }: { run: Run }): ReactNode {
  if (status.written === undefined) return null;
  const active = isActive(status.phase);
  const target = query.toTopic === undefined ? '' : ` to ${query.toTopic}`;
  const records = counted(status.written, 'record');
  return (
    <span className="sent-note" data-active={active}>
      <Send />
      <span className="truncate">{active && target ? `Sending${target}: ${records}` : `Sent ${records}${target}`}</span>
    </span>
  );
}
