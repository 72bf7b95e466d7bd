import type { Language } from '../../../shared/language.ts';
import { EVERYTHING } from '../../../shared/range.ts';
import type { QueryRequest } from '../../../shared/run.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { lastStatement } from '../editor/statements.ts';
import { startRun } from '../runs/store.ts';
import { insertTab } from '../tabs/actions.ts';
import { useWorkspace } from '../workspace/store.ts';

export type QueryFields = Omit<QueryTab, 'kind' | 'id'>;

function isAdHoc({ connectionId }: QueryFields): boolean {
  return useWorkspace.getState().connections.some(({ id, kind }) => id === connectionId && kind === 'feldera');
}

export function languageOf(query: QueryFields): Language {
  return isAdHoc(query) ? 'sql' : (query.language ?? 'ksql');
}

/** By default its last statement, which is what Run means in a tab that has just opened. */
export function runTab(
  tab: QueryTab,
  chosen: Partial<Pick<QueryRequest, 'text' | 'span' | 'toTopic'>> = { span: lastStatement(tab.text, languageOf(tab)) },
): void {
  const { text, language = 'ksql', variables, range, properties, timeField, snapshots, currentState } = tab;
  void startRun(tab.id, tab.connectionId, {
    ...{ text, language, variables, range, properties, timeField, snapshots, currentState },
    ...chosen,
    ...(isAdHoc(tab) && { language: undefined, range: EVERYTHING, feldera: { pipeline: tab.pipeline } }),
  });
}

export function openQueryTab(fields: QueryFields): QueryTab {
  const tab: QueryTab = { ...fields, kind: 'query', id: crypto.randomUUID() };
  insertTab(tab);
  return tab;
}
