import { type ReactNode, useState } from 'react';
import { parametersOf } from '../../../shared/parameters.ts';
import type { SavedQuery } from '../../../shared/workspace.ts';
import { Button } from '../../ui/button.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { ConnectionBand } from '../connections/colour.tsx';
import { useConnections } from '../connections/store.ts';
import { QueryCode } from '../query/query-code.tsx';
import { languageOf, type QueryFields } from '../query/run-tab.ts';
import {
  deleteSaved,
  lastValue,
  renameSaved,
  runWith,
  savedNamed,
  saveQuery,
  showDialog,
  useSavedDialog,
} from './actions.ts';

const close = (): void => showDialog(undefined);

export function SavedQueryDialogs(): ReactNode {
  const dialog = useSavedDialog((state) => state.dialog);
  switch (dialog?.kind) {
    case 'save':
      return <SaveDialog query={dialog.query} tabId={dialog.tabId} />;
    case 'rename':
      return <RenameDialog query={dialog.query} />;
    case 'parameters':
      return <ParametersDialog query={dialog.query} names={dialog.names} />;
    case 'delete':
      return (
        <ConfirmDialog
          title={`Delete "${dialog.query.title}"?`}
          description="It is taken out of the workspace. A tab that shows it stays open."
          action="Delete"
          onConfirm={async () => void deleteSaved(dialog.query)}
          onClose={close}
        />
      );
    default:
      return null;
  }
}

interface FormProps {
  readonly action: string;
  readonly disabled?: boolean;
  readonly onSubmit: () => void;
  readonly children: ReactNode;
}

function Form({ action, disabled, onSubmit, children }: FormProps): ReactNode {
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        close();
        onSubmit();
      }}
    >
      {children}
      <div className="actions">
        <span className="fill" />
        <Button onClick={close}>Cancel</Button>
        <Button type="submit" variant="primary" disabled={disabled}>
          {action}
        </Button>
      </div>
    </form>
  );
}

function describeParameters(query: QueryFields): string {
  const language = languageOf(query);
  const names = parametersOf(query.text, language);
  if (names.length > 0) return `Running it asks for ${names.join(', ')}.`;
  const example = language === 'fluent' ? "param('name')" : language === 'datalog' ? `"\${name}"` : `'\${name}'`;
  return `To be asked for a value each time, write ${example} in the query.`;
}

function SaveDialog({ query, tabId }: { query: QueryFields; tabId?: string }): ReactNode {
  const [typed, setTyped] = useState(query.title);
  const name = typed.trim();
  const namesake = savedNamed(name);
  return (
    <Modal title="Save query" description="It is kept in the workspace, with its connection and range." onClose={close}>
      <Form action={namesake ? 'Replace' : 'Save'} disabled={!name} onSubmit={() => saveQuery(name, query, tabId)}>
        <Field
          label="Name"
          help={namesake ? `This replaces the saved query "${namesake.title}".` : describeParameters(query)}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Form>
    </Modal>
  );
}

function RenameDialog({ query }: { query: SavedQuery }): ReactNode {
  const [typed, setTyped] = useState(query.title);
  const name = typed.trim();
  const taken = (savedNamed(name) ?? query).id !== query.id;
  return (
    <Modal title="Rename saved query" description="The sidebar and the palette list it by name." onClose={close}>
      <Form action="Rename" disabled={!name || taken} onSubmit={() => renameSaved(query, name)}>
        <Field
          label="Name"
          help={taken ? 'Another saved query has this name.' : undefined}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Form>
    </Modal>
  );
}

function ParametersDialog({ query, names }: { query: SavedQuery; names: readonly string[] }): ReactNode {
  const [values, setValues] = useState(names.map((name) => [name, lastValue(query, name) ?? ''] as const));
  const connection = useConnections().find(({ id }) => id === query.connectionId);
  const description = connection ? `Runs on ${connection.name}.` : 'Its connection has been removed.';
  return (
    <Modal title={query.title} description={description} onClose={close}>
      <Form action="Run" onSubmit={() => runWith(query, values)}>
        <ConnectionBand connectionId={query.connectionId} />
        {values.map(([name, value], index) => (
          <Field
            key={name}
            label={name}
            value={value}
            onChange={({ target }) => setValues(values.with(index, [name, target.value]))}
          />
        ))}
        <div className="saved-preview">
          <QueryCode text={query.text} language={languageOf(query)} />
        </div>
      </Form>
    </Modal>
  );
}
