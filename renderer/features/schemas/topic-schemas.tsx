import { FileCode } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { TopicTab } from '../../../shared/workspace.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { openSchemasTab } from '../tabs/actions.ts';
import { SubjectBrowser } from './subject-browser.tsx';

export function TopicSchemas({ tab: { connectionId, topic } }: { tab: TopicTab }): ReactNode {
  const [subject, setSubject] = useState<string>();
  return (
    <SubjectBrowser
      connectionId={connectionId}
      topic={topic}
      subject={subject}
      onChoose={setSubject}
      empty={(refresh) => (
        <EmptyState
          icon={FileCode}
          title="No subject is named after this topic"
          hint={`The registry has no ${topic}-value or ${topic}-key. Records decode by the ids that they carry, under any subject.`}
        >
          <Button onClick={() => openSchemasTab(connectionId)}>All schemas</Button>
          {refresh}
        </EmptyState>
      )}
    />
  );
}
