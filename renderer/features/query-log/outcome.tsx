import { CircleAlert, CircleCheck, CircleSlash, CircleStop, type LucideIcon, Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunEnd } from '../../../shared/calls/query-log.ts';

const OUTCOMES: Record<RunEnd['outcome'], readonly [LucideIcon, string]> = {
  running: [Radio, 'Running'],
  done: [CircleCheck, 'Done'],
  stopped: [CircleStop, 'Stopped'],
  failed: [CircleAlert, 'Failed'],
  interrupted: [CircleSlash, 'Interrupted'],
};

export function Outcome({ outcome }: Pick<RunEnd, 'outcome'>): ReactNode {
  const [Icon, label] = OUTCOMES[outcome];
  return (
    <span className="query-outcome" data-outcome={outcome}>
      <Icon />
      {label}
    </span>
  );
}

export function formatElapsed(millis: number): string {
  if (millis < 1000) return `${millis} ms`;
  if (millis < 59_950) return `${(millis / 1000).toFixed(1)} s`;
  const seconds = Math.round(millis / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
