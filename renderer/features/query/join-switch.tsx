import type { ReactNode } from 'react';
import { tokenize } from '../../../shared/ksql/lexer.ts';
import type { Language } from '../../../shared/language.ts';
import { NEWER_ROWS, tableLookups } from '../../../shared/plan.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { useRun } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { ToolbarSwitch } from './toolbar-switch.tsx';

const WHY = `${NEWER_ROWS} Turn this on to join with the latest rows instead.`;

export function hasJoin(statement: string, language: Language): boolean {
  if (language === 'fluent') return /\.\s*\w*join\s*[(<]/i.test(statement);
  return tokenize(statement).some(
    ({ kind, span }) => kind === 'keyword' && statement.slice(span.start, span.end).toUpperCase() === 'JOIN',
  );
}

export function JoinSwitch({ tab: { id, currentState = false }, joins }: { tab: QueryTab; joins: boolean }): ReactNode {
  // A declared stream may hold a join too, so the switch is never out of sight while it is on.
  const ranJoin = useRun(id, ({ status }) => tableLookups(status.plan).length > 0);
  if (!joins && !ranJoin && !currentState) return undefined;
  return (
    <ToolbarSwitch
      label="Join tables as they are now"
      shortLabel="Current tables"
      title={WHY}
      checked={currentState}
      onChange={(on) => updateTab(id, { currentState: on || undefined })}
    />
  );
}
