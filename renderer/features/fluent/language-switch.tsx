import './fluent.css';
import type { ReactNode } from 'react';
import { LANGUAGES, type Language, readsSnapshots } from '../../../shared/language.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { Segments } from '../../ui/segments.tsx';
import { useConnections } from '../connections/store.ts';
import { updateTab } from '../tabs/actions.ts';

export const LANGUAGE_LABELS: Record<Language, string> = {
  ksql: 'ksql',
  fluent: 'Fluent',
  sql: 'SQL',
  datalog: 'Datalog',
};

/** Changes how the text is read, and never the text. */
export function LanguageSwitch({ tab: { id, language = 'ksql', connectionId } }: { tab: QueryTab }): ReactNode {
  const onServer = useConnections().find((connection) => connection.id === connectionId)?.kind === 'ksqldb';
  // A tab that was moved to a server still shows the language that it is in.
  const offered = LANGUAGES.filter((each) => !onServer || !readsSnapshots(each) || each === language);
  return (
    <Segments
      label="Language"
      options={offered.map((each) => LANGUAGE_LABELS[each])}
      value={LANGUAGE_LABELS[language]}
      onChange={(label) =>
        updateTab(id, { language: offered.find((each) => each !== 'ksql' && LANGUAGE_LABELS[each] === label) })
      }
    />
  );
}
