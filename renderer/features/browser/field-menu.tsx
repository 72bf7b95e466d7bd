import { Columns3, ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RecordField, RecordFilter } from '../../../shared/browse.ts';
import { type Cell, cellNumber, cellText } from '../../../shared/cell.ts';
import { fieldLabel } from '../../../shared/field-label.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { MenuAction } from '../../ui/menu.tsx';
import { conditionText } from './filters.ts';
import { addFilter, hasField, toggleColumn, useTopicView } from './store.ts';

/** A filter is saved in the workspace, value and all. */
const MAX_OPERAND_LENGTH = 10_000;
const MAX_LABEL_LENGTH = 44;

/** The key and the value always have theirs. */
export function canBeColumn(field: RecordField): boolean {
  return field.in === 'header' || field.path.length > 0;
}

interface FieldMenuProps {
  readonly tab: TopicTab;
  readonly field: RecordField;
  readonly cell: Cell;
  /** `cell` is only the start of the value. */
  readonly shortened?: boolean;
}

/** What can be done with one value of a record, in the grid or the inspector. */
export function FieldMenuItems({ tab, field, cell, shortened }: FieldMenuProps): ReactNode {
  const { columns } = useTopicView(tab);
  const absent = cell === undefined || cell === null;
  const tooLong = !absent && (shortened || cellText(cell).length > MAX_OPERAND_LENGTH);
  const filters: RecordFilter[] = [
    { field, test: 'isNull' },
    { field, test: 'isNotNull' },
  ];
  if (!absent && !tooLong) {
    const tests =
      cellNumber(cell) === null ? (['equals', 'differs'] as const) : (['equals', 'differs', 'above', 'below'] as const);
    filters.unshift(...tests.map((test) => ({ field, test, operand: cell })));
  }
  const label = (filter: RecordFilter): string => {
    const characters = [...conditionText(filter)];
    return characters.length > MAX_LABEL_LENGTH
      ? `${characters.slice(0, MAX_LABEL_LENGTH).join('')}…`
      : characters.join('');
  };
  return (
    <>
      {canBeColumn(field) && (
        <MenuAction
          icon={Columns3}
          label={hasField(columns, field) ? 'Remove column' : 'Show as a column'}
          onSelect={() => toggleColumn(tab, field)}
        />
      )}
      <p className="caption truncate">Only records where {fieldLabel(field)}</p>
      {filters.map((filter) => (
        <MenuAction key={filter.test} icon={ListFilter} label={label(filter)} onSelect={() => addFilter(tab, filter)} />
      ))}
      {tooLong && <p className="menu-note">This value is too long to compare with.</p>}
    </>
  );
}
