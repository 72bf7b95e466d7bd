import { type ReactNode, useState } from 'react';
import type { GroupFilter } from '../../../shared/calls/subscriptions.ts';
import { ALL } from '../../../shared/events.ts';
import { DEFAULT_GROUP_SETTINGS, type GroupName } from '../../../shared/subscription-groups.ts';
import { Choice } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { WriteForm } from '../writes/write-form.tsx';
import { type Edits, readEdits } from './settings.ts';
import { SettingsFields } from './settings-fields.tsx';

const FILTERS = [
  ['user', 'All but system events'],
  ['none', 'Every event'],
  ['stream prefixes', 'Streams that start with'],
  ['type prefixes', 'Types that start with'],
  ['stream regex', 'Streams that match'],
  ['type regex', 'Types that match'],
] as const;
type FilterKind = (typeof FILTERS)[number][0];

/** Nothing for `none`, or while its text is missing. */
function filterOf(kind: FilterKind, text: string): GroupFilter | undefined {
  if (kind === 'none') return undefined;
  if (kind === 'user') return { on: 'type', regex: '^[^$].*' };
  const on = kind.startsWith('stream') ? 'stream' : 'type';
  if (kind.endsWith('regex')) return text ? { on, regex: text } : undefined;
  const prefixes = text.split(',').flatMap((prefix) => prefix.trim() || []);
  return prefixes.length > 0 ? { on, prefixes } : undefined;
}

interface CreateDialogProps {
  readonly connectionId: string;
  readonly stream: string | undefined;
  readonly onCreated: (name: GroupName) => void;
  readonly onClose: () => void;
}

export function CreateDialog({ connectionId, stream = '', onCreated, onClose }: CreateDialogProps): ReactNode {
  const [typed, setTyped] = useState<GroupName>({ stream, group: '' });
  const [filterKind, setFilterKind] = useState<FilterKind>('user');
  const [filterText, setFilterText] = useState('');
  const [edits, setEdits] = useState<Edits>({});
  const name = { stream: typed.stream === stream ? stream : typed.stream.trim(), group: typed.group.trim() };
  // These system streams hold nothing but links.
  const defaults = { ...DEFAULT_GROUP_SETTINGS, resolveLinks: /^\$(ce|et|bc)-/.test(name.stream) };
  const { changes, problems } = readEdits(defaults, edits, name.stream);
  const filtered = name.stream === ALL && filterKind !== 'none';
  const filter = filtered ? filterOf(filterKind, filterText) : undefined;
  const settings = { ...defaults, ...changes };

  return (
    <Modal wide title="Create a group" description={`On ${useConnectionName(connectionId)}.`} onClose={onClose}>
      <WriteForm
        connectionId={connectionId}
        action="Create"
        variant="primary"
        ready={Boolean(name.stream && name.group && (filter || !filtered)) && Object.keys(problems).length === 0}
        write={() => window.riffle.call('subscription.create', { connectionId, ...name, settings, filter })}
        onWritten={() => onCreated(name)}
        onCancel={onClose}
      >
        <div className="subscription-fields">
          <Field
            label="Group"
            value={typed.group}
            onChange={({ target }) => setTyped({ ...typed, group: target.value })}
          />
          <Field
            label="Stream"
            placeholder="A stream's name, or $all"
            value={typed.stream}
            onChange={({ target }) => setTyped({ ...typed, stream: target.value })}
          />
        </div>
        {name.stream === ALL && (
          <div className="subscription-fields">
            <Choice
              label="Filter (cannot be changed later)"
              options={FILTERS}
              value={filterKind}
              onChange={setFilterKind}
            />
            {filtered && filterKind !== 'user' && (
              <Field
                label={filterKind.endsWith('regex') ? 'Regular expression' : 'Prefixes'}
                placeholder={filterKind.endsWith('regex') ? 'In the syntax of .NET' : 'Separated by commas'}
                value={filterText}
                onChange={({ target }) => setFilterText(target.value)}
              />
            )}
          </div>
        )}
        <SettingsFields
          stream={name.stream}
          settings={defaults}
          edits={edits}
          problems={problems}
          onChange={setEdits}
        />
      </WriteForm>
    </Modal>
  );
}
