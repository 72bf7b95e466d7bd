import './fluent.css';
import type { ReactNode } from 'react';
import type { QueryTab } from '../../../shared/workspace.ts';
import { Segments } from '../../ui/segments.tsx';
import { updateTab } from '../tabs/actions.ts';

/** Changes how the text is read, and never the text. */
export function LanguageSwitch({ tab: { id, language } }: { tab: QueryTab }): ReactNode {
  return (
    <Segments
      label="Language"
      options={['ksql', 'Fluent']}
      value={language === 'fluent' ? 'Fluent' : 'ksql'}
      onChange={(name) => updateTab(id, { language: name === 'Fluent' ? 'fluent' : undefined })}
    />
  );
}
