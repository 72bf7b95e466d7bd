import type { LoggedQuery } from '../../../shared/calls/query-log.ts';
import { SANDBOX } from '../../../shared/connections.ts';
import { openQueryTab, type QueryFields, runTab } from '../query/run-tab.ts';
import { freeTitle, showSoleTab } from '../tabs/actions.ts';

export function showQueryLog(): void {
  showSoleTab({ kind: 'queryLog', id: crypto.randomUUID(), title: 'History', connectionId: SANDBOX.id });
}

export function fieldsOf({ connectionId, preamble = '', text, settings }: LoggedQuery): QueryFields {
  const language = settings.language === 'ksql' ? undefined : settings.language;
  return { ...settings, language, title: freeTitle('Query'), connectionId, text: preamble + text };
}

export function runAgain(query: LoggedQuery): void {
  const tab = openQueryTab(fieldsOf(query));
  runTab(tab, { span: { start: tab.text.length - query.text.length, end: tab.text.length } });
}
