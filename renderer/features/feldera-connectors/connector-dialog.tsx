import './connectors.css';
import { Table2 } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useMemo, useState } from 'react';
import { takesConnector, withAddition } from '../../../shared/feldera-sql/add-connector.ts';
import { kafkaCaveats } from '../../../shared/feldera-sql/kafka-options.ts';
import { declarationsOf } from '../../../shared/feldera-sql/statements.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { useConnections } from '../connections/store.ts';
import { type Draft, EMPTY_DRAFT, outcomeOf, withConnection } from './draft.ts';
import { FormatFields } from './format-fields.tsx';
import { KafkaFields } from './kafka-fields.tsx';
import { NeededSecrets, Preview } from './preview.tsx';

const KINDS = [
  ['kafka_input', 'Kafka source'],
  ['kafka_output', 'Kafka sink'],
  ['url_input', 'URL source'],
] as const;

interface ConnectorDialogProps {
  readonly program: string;
  readonly onApply: (program: string) => void;
  readonly onClose: () => void;
}

export function ConnectorDialog({ program, onApply, onClose }: ConnectorDialogProps): ReactNode {
  const connections = useConnections().filter((connection) => connection.kind === 'kafka');
  const [draft, setDraft] = useState(() => withConnection(EMPTY_DRAFT, connections[0]));
  const change = (part: Partial<Draft>): void => setDraft({ ...draft, ...part });
  const declarations = useMemo(() => declarationsOf(program), [program]);
  const targets = declarations.filter((declaration) => takesConnector(declaration, draft.kind));
  const target = targets.find(({ name }) => name === draft.target) ?? targets[0];
  const outcome = target && outcomeOf(program, target, draft);
  const noun = draft.kind === 'kafka_output' ? 'view' : 'table';
  const isKafka = draft.kind !== 'url_input';
  const caveats = isKafka && draft.connection ? kafkaCaveats(draft.connection) : [];
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (!outcome?.addition) return;
    onApply(withAddition(program, outcome.addition));
    onClose();
  };
  return (
    <Modal wide title="Add a connector" description="This edits the program, and sends nothing." onClose={onClose}>
      <form className="connector-form" onSubmit={submit}>
        <div className="form">
          <div className="connector-row">
            <Choice label="Kind" options={KINDS} value={draft.kind} onChange={(kind) => change({ kind })} />
            <Choice
              label={noun === 'view' ? 'From view' : 'Into table'}
              options={targets.map(({ name }) => [name, name])}
              value={target?.name ?? ''}
              onChange={(name) => change({ target: name })}
            />
            <Field
              label="Name"
              placeholder="Optional"
              value={draft.name}
              onChange={(event) => change({ name: event.target.value })}
            />
          </div>
          <FormatFields draft={draft} change={change} />
          {isKafka ? (
            <KafkaFields draft={draft} change={change} connections={connections} defaultTopic={target?.name ?? ''} />
          ) : (
            <Field
              label="URL"
              placeholder="https://"
              help="The Feldera server fetches it."
              value={draft.url}
              onChange={(event) => change({ url: event.target.value })}
            />
          )}
          {caveats.length > 0 && <Banner tone="info" message={caveats.join(' ')} />}
        </div>
        <div className="connector-result">
          {target && outcome ? (
            <Preview program={program} statement={target.span} outcome={outcome} />
          ) : (
            <div className="connector-preview">
              <EmptyState
                icon={Table2}
                title={`The program has no ${noun} to connect.`}
                hint={`Write a CREATE ${noun.toUpperCase()} first.`}
              />
            </div>
          )}
          <NeededSecrets secrets={outcome?.addition?.secrets ?? []} />
        </div>
        <div className="actions">
          <span className="fill" />
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!outcome?.addition}>
            Add to program
          </Button>
        </div>
      </form>
    </Modal>
  );
}
