import { SANDBOX } from '../../../shared/connections.ts';
import { FLUENT_EXAMPLE } from '../../../shared/sandbox.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { freeTitle, insertTab, openStatementTab, updateTab } from '../tabs/actions.ts';

export function openFluentExample(): void {
  updateTab(openStatementTab(SANDBOX.id, freeTitle('Fluent'), FLUENT_EXAMPLE).id, { language: 'fluent' });
}

/** In a tab of its own, with the same connection, range and settings. */
export function openAsKsql(tab: QueryTab, ksql: string): void {
  insertTab({
    ...tab,
    id: crypto.randomUUID(),
    title: `${tab.title} as ksql`,
    text: ksql,
    language: undefined,
    savedId: undefined,
  });
}
