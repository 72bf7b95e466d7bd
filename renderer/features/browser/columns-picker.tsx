import { Check, Columns3 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { fieldLabel, parseField } from '../../../shared/field-label.ts';
import { folded } from '../../../shared/folded.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { PickerButton } from '../../ui/button.tsx';
import { Popover } from '../../ui/popover.tsx';
import { display, withSymbols } from '../values/display.ts';
import { fieldId } from '../values/fields.ts';
import { canBeColumn } from './field-menu.tsx';
import { type SeenField, useSeenFields } from './seen-fields.ts';
import { hasField, toggleColumn, useTopicView } from './store.ts';

const LISTED = 200;
const EXAMPLE_LENGTH = 40;

export function ColumnsPicker({ tab }: { tab: TopicTab }): ReactNode {
  const { length } = useTopicView(tab).columns;
  const trigger = (
    <PickerButton
      icon={Columns3}
      label="Columns"
      value={length ? `Columns (${length})` : 'Columns'}
      aria-label="Columns"
    />
  );
  return (
    <Popover label="Columns" className="columns-picker" trigger={trigger}>
      {() => <FieldList tab={tab} />}
    </Popover>
  );
}

function FieldList({ tab }: { tab: TopicTab }): ReactNode {
  const { columns } = useTopicView(tab);
  const [chosenBefore] = useState(columns);
  const [query, setQuery] = useState('');
  const reply = useSeenFields(tab.id);
  const seen = reply?.ok ? reply.value : [];
  const seenFields = seen.map(({ field }) => field);
  const unseen = chosenBefore.filter((field) => !hasField(seenFields, field));
  const found = [...unseen.map((field): SeenField => ({ field, example: undefined })), ...seen].filter(({ field }) =>
    folded(fieldLabel(field)).includes(folded(query.trim())),
  );
  const typed = parseField(query);
  if (found.length === 0 && typed && canBeColumn(typed)) found.push({ field: typed, example: undefined });
  return (
    <>
      <input
        className="input"
        aria-label="Find a field"
        placeholder="Find a field"
        spellCheck={false}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
        onKeyDown={({ key }) => key === 'Enter' && found[0] && toggleColumn(tab, found[0].field)}
      />
      <div className="menu">
        {found.slice(0, LISTED).map(({ field, example }) => (
          <button
            key={fieldId(field)}
            type="button"
            className="menu-item"
            aria-pressed={hasField(columns, field)}
            onClick={() => toggleColumn(tab, field)}
          >
            {hasField(columns, field) && <Check />}
            <span className="truncate">{fieldLabel(field)}</span>
            <span className="muted truncate">{withSymbols(display(example, EXAMPLE_LENGTH).text)}</span>
          </button>
        ))}
        {reply?.ok === false && <p className="menu-note">{reply.error.message}</p>}
        {reply?.ok && found.length === 0 && (
          <p className="menu-note">No fields in sight. Type a path, such as customer.id.</p>
        )}
        {found.length > LISTED && <p className="menu-note">Type to find the other fields.</p>}
      </div>
    </>
  );
}
