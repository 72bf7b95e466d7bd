import './ksqldb.css';
import { KeyRound, type LucideIcon, Table2, Tag, Waves } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServerField, ServerQuery, ServerSource } from '../../../shared/ksqldb.ts';

export const SOURCE_ICONS: Record<ServerSource['kind'], LucideIcon> = { STREAM: Waves, TABLE: Table2 };

/** "Running" for RUNNING. */
export function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();
}

/** A `quiet` one is only a dot while all is well. */
export function QueryState({ state, quiet }: { state: ServerQuery['state']; quiet?: boolean }): ReactNode {
  const label = capitalized(state);
  return (
    <span className="query-state" data-state={state} role="img" aria-label={label} title={label}>
      {!(quiet && state === 'RUNNING') && label}
    </span>
  );
}

export function RoleMark({ role }: Pick<ServerField, 'role'>): ReactNode {
  const Icon = role === 'key' ? KeyRound : Tag;
  return role && <Icon className="role-mark" data-role={role} role="img" aria-label={capitalized(role)} />;
}
