import { type ReactNode, type SubmitEvent, useId, useState } from 'react';
import type { RecordField, RecordFilter } from '../../../shared/browse.ts';
import { fieldLabel, parseField } from '../../../shared/field-label.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { operandText, parseOperand, TESTS, type Test } from './filters.ts';
import { useSeenFields } from './seen-fields.ts';

const WHOLE: readonly RecordField[] = [
  { in: 'key', path: [] },
  { in: 'value', path: [] },
];

interface FilterFormProps {
  /** Whose records suggest fields. */
  readonly tabId?: string;
  /** The one to change. */
  readonly filter?: RecordFilter;
  readonly onApply: (filter: RecordFilter) => void;
}

export function FilterForm({ tabId, filter, onApply }: FilterFormProps): ReactNode {
  const id = useId();
  const seen = useSeenFields(tabId);
  const [name, setName] = useState(filter ? fieldLabel(filter.field) : '');
  const [test, setTest] = useState<Test>(filter?.test ?? 'equals');
  const [typed, setTyped] = useState(filter && 'operand' in filter ? operandText(filter.operand) : '');
  const labels = [...WHOLE, ...(seen?.ok ? seen.value.map(({ field }) => field) : [])].map(fieldLabel);
  const bare = test === 'isNull' || test === 'isNotNull';
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const field = parseField(name);
    if (field) onApply(bare ? { field, test } : { field, test, operand: parseOperand(typed) });
  };
  return (
    <form className="form" onSubmit={submit}>
      <Field
        label="Field"
        placeholder="customer.id, key, header trace-id"
        list={`${id}-fields`}
        required
        value={name}
        onChange={({ target }) => {
          target.setCustomValidity(
            parseField(target.value) ? '' : 'Write a path such as items[0].sku or value["a b"].',
          );
          setName(target.value);
        }}
      />
      <datalist id={`${id}-fields`}>
        {labels.map((label) => (
          <option key={label} value={label} />
        ))}
      </datalist>
      <div className="field">
        <label htmlFor={id}>Test</label>
        <select id={id} className="input" value={test} onChange={({ target }) => setTest(target.value as Test)}>
          {Object.entries(TESTS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </div>
      {!bare && (
        <Field
          label="Value"
          help={'In quotes, it matches only text: "42", or "" for the empty string.'}
          required
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      )}
      <Button type="submit" variant="primary">
        Apply
      </Button>
    </form>
  );
}
