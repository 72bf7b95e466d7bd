import { FileCode } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SchemasTab } from '../../../shared/workspace.ts';
import { EmptyState } from '../../ui/states.tsx';
import { updateTab } from '../tabs/actions.ts';
import { SubjectBrowser } from './subject-browser.tsx';

export function SchemasView({ tab }: { tab: SchemasTab }): ReactNode {
  return (
    <SubjectBrowser
      connectionId={tab.connectionId}
      subject={tab.subject}
      onChoose={(subject) => updateTab(tab.id, { subject })}
      empty={(refresh) => (
        <EmptyState
          icon={FileCode}
          title="The registry has no subjects"
          hint="They appear once a producer registers a schema."
        >
          {refresh}
        </EmptyState>
      )}
    />
  );
}
