import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../../ui/button.tsx';

type Pairs = Readonly<Record<string, string>>;

interface Pair {
  readonly id: string;
  readonly name: string;
  readonly value: string;
}

interface PairsEditorProps {
  readonly title: string;
  /** "Property" */
  readonly noun: string;
  readonly help: string;
  readonly example: readonly [name: string, value: string];
  /** Only the first value counts: the rows are the editor's own from then on, unnamed ones included. */
  readonly pairs: Pairs;
  /** Names that give the same are one name. */
  readonly identify: (name: string) => string;
  readonly onChange: (pairs: Pairs | undefined) => void;
}

function pair(name = '', value = ''): Pair {
  return { id: crypto.randomUUID(), name, value };
}

/** Names and values, with an empty row at the end to type the next into. */
export function PairsEditor({ title, noun, help, example, pairs, identify, onChange }: PairsEditorProps): ReactNode {
  const [rows, setRows] = useState(() => [...Object.entries(pairs).map((entry) => pair(...entry)), pair()]);
  const change = (changed: Pair[]): void => {
    const last = changed.at(-1);
    setRows(last && !last.name && !last.value ? changed : [...changed, pair()]);
    const named = changed.map(({ name, value }) => [name.trim(), value]).filter(([name]) => name);
    onChange(named.length > 0 ? Object.fromEntries(named) : undefined);
  };
  const names = rows.map(({ name }) => identify(name.trim()));
  const repeated = names.find((name, index) => name && names.indexOf(name) < index);
  return (
    <section className="pairs" aria-label={title}>
      <h3>{title}</h3>
      <p className="muted">{help}</p>
      {rows.map((row, index) => (
        <div key={row.id}>
          {(['name', 'value'] as const).map((part, column) => (
            <input
              key={part}
              className="input"
              aria-label={`${noun} ${index + 1} ${part}`}
              placeholder={rows.length === 1 ? example[column] : part}
              spellCheck={false}
              value={row[part]}
              onChange={({ target }) => change(rows.with(index, { ...row, [part]: target.value }))}
            />
          ))}
          {index < rows.length - 1 && (
            <IconButton
              icon={X}
              label={`Remove ${noun.toLowerCase()} ${index + 1}`}
              onClick={() => change(rows.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      {repeated && (
        <p className="pairs-warning" role="status">
          {repeated} is here twice, and the later value counts.
        </p>
      )}
    </section>
  );
}
