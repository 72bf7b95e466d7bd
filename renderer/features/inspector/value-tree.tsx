import { ChevronRight } from 'lucide-react';
import { type CSSProperties, type ReactNode, useMemo, useState } from 'react';
import type { Cell } from '../../../shared/cell.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../values/copy-button.tsx';
import { clipboardText, display } from '../values/display.ts';
import { Value } from '../values/value.tsx';
import { type Entry, jsonEntries } from './json-entries.ts';

const PAGE = 100;
const MAX_VALUE_LENGTH = 5000;
const OPEN_LEVELS = 2;

/** An entry, and what to say under its value. */
export type NotedEntry = readonly [...Entry, note?: string];

export function ValueTree({ entries, depth = 0 }: { entries: readonly NotedEntry[]; depth?: number }): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  return (
    <ul className="value-tree" style={{ '--depth': depth } as CSSProperties}>
      {entries.slice(0, limit).map(([name, cell, note], index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: names repeat, in headers and in JSON
        <ValueNode key={index} name={name} cell={cell} note={note} depth={depth} />
      ))}
      {entries.length > limit && (
        <li>
          <Button variant="quiet" onClick={() => setLimit(limit * 4)}>
            Show more ({groupDigits(entries.length - limit)} left)
          </Button>
        </li>
      )}
    </ul>
  );
}

function ValueNode({ name, cell, note, depth }: { name: string; cell: Cell; note?: string; depth: number }): ReactNode {
  const json = typeof cell === 'object' && cell?.kind === 'json' ? cell.text : undefined;
  const children = useMemo(() => (json === undefined ? [] : jsonEntries(json)), [json]);
  const [open, setOpen] = useState(depth < OPEN_LEVELS);
  return (
    <li>
      <div className="value-row">
        {children.length > 0 ? (
          <button type="button" className="value-branch" aria-expanded={open} onClick={() => setOpen(!open)}>
            <ChevronRight />
            <span className="value-name">{name}</span>
            <span className="value-note">{counted(children.length, json?.startsWith('[') ? 'item' : 'field')}</span>
          </button>
        ) : (
          <>
            <span className="value-name">{name}</span>
            <span className="value-content prose">
              <Value {...display(cell, MAX_VALUE_LENGTH)} />
              {note && <span className="value-note">{note}</span>}
            </span>
          </>
        )}
        <CopyButton label={`Copy ${name}`} text={() => clipboardText(cell)} />
      </div>
      {open && children.length > 0 && <ValueTree entries={children} depth={depth + 1} />}
    </li>
  );
}
