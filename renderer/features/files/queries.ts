import { FILES } from '../../../shared/connections.ts';
import { selectAllFrom } from '../../../shared/ksql/printer.ts';
import { enquote } from '../../../shared/ksql/quoting.ts';
import type { Language } from '../../../shared/language.ts';
import { EVERYTHING } from '../../../shared/range.ts';
import { openRunningTab } from '../tabs/actions.ts';

const ALL_ROWS: Record<Language, (name: string) => string> = {
  ksql: selectAllFrom,
  fluent: (name) => `from(${JSON.stringify(name)})`,
  sql: (name) => `SELECT * FROM ${enquote(name, '"')};`,
  datalog: (name) => `[:find (pull ?e [*]) :where [?e :kafka.record/topic ${JSON.stringify(name)}]]`,
};

export function openFileQuery(name: string, language: Language = 'ksql'): void {
  openRunningTab({ title: name, connectionId: FILES.id, text: ALL_ROWS[language](name), language, range: EVERYTHING });
}
