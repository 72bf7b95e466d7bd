import { ArrowDown, ArrowUp, Pin } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { folded } from '../../../shared/folded.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import type { PlacedColumn } from './arrange.ts';
import type { Columns } from './use-columns.ts';

export function ColumnChooser({ columns, onClose }: { columns: Columns; onClose: () => void }): ReactNode {
  const [sought, setSought] = useState('');
  const listed = columns.all.filter(({ name }) => folded(name).includes(folded(sought.trim())));
  const showOnly = (isShown: (column: PlacedColumn) => boolean): void => {
    for (const column of columns.all) columns.change(column, { hidden: !isShown(column) });
  };
  return (
    <Modal
      title="Columns"
      description={`${columns.shown.length} of ${columns.all.length} shown. Saved with this tab.`}
      onClose={onClose}
    >
      <input
        className="input"
        aria-label="Find a column"
        placeholder="Find a column"
        spellCheck={false}
        value={sought}
        onChange={({ target }) => setSought(target.value)}
      />
      <ul className="column-chooser" aria-label="Columns">
        {listed.map((column) => (
          <ChooserRow key={column.key} column={column} columns={columns} />
        ))}
        {listed.length === 0 && <li className="muted">No column has that in its name.</li>}
      </ul>
      <div className="actions">
        <Button onClick={() => showOnly(() => true)}>Show all</Button>
        {listed.length > 0 && listed.length < columns.all.length && (
          <Button onClick={() => showOnly((column) => listed.includes(column))}>Only these</Button>
        )}
        <Button title="Back to the usual columns, order and widths" onClick={columns.reset}>
          Reset
        </Button>
        <span className="fill" />
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Modal>
  );
}

function ChooserRow({ column, columns }: { column: PlacedColumn; columns: Columns }): ReactNode {
  const { name, detail, hidden = false, pinned = false } = column;
  const mover = (step: 1 | -1): ReactNode => {
    const other = hidden ? undefined : columns.neighbour(column, step);
    return (
      <IconButton
        icon={step < 0 ? ArrowUp : ArrowDown}
        label={`Move ${name} ${step < 0 ? 'left' : 'right'}`}
        // A disabled button would drop the focus as the column reaches the end.
        aria-disabled={!other}
        onClick={() => other && columns.swap(column, other)}
      />
    );
  };
  return (
    <li>
      <label>
        <input
          type="checkbox"
          checked={!hidden}
          disabled={!hidden && columns.shown.length === 1}
          onChange={() => columns.change(column, { hidden: !hidden })}
        />
        <span className="truncate">{name}</span>
        <small className="muted truncate">{detail}</small>
      </label>
      {mover(-1)}
      {mover(1)}
      <IconButton
        icon={Pin}
        label={`Pin ${name}`}
        aria-pressed={pinned}
        onClick={() => columns.change(column, { pinned: !pinned })}
      />
    </li>
  );
}
