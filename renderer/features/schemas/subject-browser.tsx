import { ArrowLeft, FileCode, RefreshCw } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { Button, IconButton } from '../../ui/button.tsx';
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx';
import { EnterSecretsButton } from '../connections/enter-secrets-button.tsx';
import { useInFront } from '../tabs/in-front.ts';
import { SavedPanel } from '../workspace/saved-panel.tsx';
import { useWorkspace } from '../workspace/store.ts';
import { FilterList } from './filter-list.tsx';
import './schemas.css';
import { useReply } from '../../lib/use-reply.ts';
import { type Place, SubjectPane } from './subject-pane.tsx';
import { subjectsOfTopic } from './topic-subjects.ts';

interface SubjectBrowserProps {
  readonly connectionId: string;
  /** Narrows the list to this topic's subjects. */
  readonly topic?: string;
  readonly subject: string | undefined;
  readonly onChoose: (subject: string) => void;
  /** What to show when there are no subjects, given the button that asks again. */
  readonly empty: (refresh: ReactNode) => ReactNode;
}

/** Starts over on Refresh, and when the connection is edited. */
export function SubjectBrowser(props: SubjectBrowserProps): ReactNode {
  const [round, setRound] = useState(0);
  const settings = useWorkspace(({ connections }) =>
    JSON.stringify(connections.find(({ id }) => id === props.connectionId)),
  );
  return <Subjects key={`${round} ${settings}`} {...props} onRefresh={() => setRound(round + 1)} />;
}

function Subjects(props: SubjectBrowserProps & { onRefresh: () => void }): ReactNode {
  const { connectionId, topic, onChoose, empty, onRefresh } = props;
  const reply = useReply('schema.subjects', { connectionId });
  const subjects = useMemo(() => {
    const all = reply?.ok ? reply.value : undefined;
    return all && (topic === undefined ? all.toSorted() : subjectsOfTopic(all, topic));
  }, [reply, topic]);
  const inFront = useInFront();
  /** The references followed, and the subject that they were followed from. */
  const [trail, setTrail] = useState<{ from?: string; places: readonly Place[] }>({ places: [] });

  if (!reply) return <LoadingState label="Listing subjects…" />;
  if (!reply.ok) {
    return (
      <ErrorState error={reply.error}>
        <EnterSecretsButton connectionId={connectionId} error={reply.error} />
        <Button onClick={onRefresh}>Try again</Button>
      </ErrorState>
    );
  }
  if (!subjects) {
    const hint = "Add its URL to a Kafka connection's settings. Without one, a decoder can read from a schema file.";
    return <EmptyState icon={FileCode} title="This connection has no Schema Registry" hint={hint} />;
  }
  const subject = props.subject ?? subjects[0];
  if (subject === undefined) {
    return empty(
      <Button icon={RefreshCw} onClick={onRefresh}>
        Refresh
      </Button>,
    );
  }

  const places = trail.from === subject ? trail.places : [];
  const place = places.at(-1) ?? { subject };
  const choose = (chosen: string): void => {
    setTrail({ places: [] });
    onChoose(chosen);
  };
  return (
    <Group disabled={!inFront}>
      <SavedPanel
        name="subjects"
        defaultSize={260}
        minSize={160}
        maxSize="50%"
        groupResizeBehavior="preserve-pixel-size"
      >
        <FilterList noun="subject" items={subjects} chosen={place.subject} onChoose={choose}>
          <IconButton icon={RefreshCw} label="Refresh" onClick={onRefresh} />
        </FilterList>
      </SavedPanel>
      <Separator className="splitter" />
      <Panel>
        <SubjectPane
          key={`${place.version} ${place.subject}`}
          connectionId={connectionId}
          place={place}
          onFollow={(reference) => setTrail({ from: subject, places: [...places, reference] })}
          onRetry={onRefresh}
        >
          {places.length > 0 && (
            <IconButton
              icon={ArrowLeft}
              label="Back"
              onClick={() => setTrail({ from: subject, places: places.slice(0, -1) })}
            />
          )}
        </SubjectPane>
      </Panel>
    </Group>
  );
}
