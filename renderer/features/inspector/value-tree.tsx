import { ChevronRight, Ellipsis } from 'lucide-react';
import { type CSSProperties, type MouseEvent, type ReactNode, useMemo, useState } from 'react';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { IconButton } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import type { Point } from '../../ui/point-menu.tsx';
import { clipboardText, display } from '../values/display.ts';
import { isArray, jsonText } from '../values/fields.ts';
import { Value } from '../values/value.tsx';
import { childrenOf, type Item, soughtText } from './subject.ts';

/** A longer list is folded into groups, and those into groups, so that any item is a few clicks away. */
const MOST_LISTED = 100;
/** About as many characters as are drawn without a click. */
const UNFOLDED_LENGTH = 20_000;
const MAX_VALUE_LENGTH = 5000;
const OPEN_LEVELS = 2;

export interface TreeTools {
  readonly mark?: RegExp;
  /** A further button for a line. */
  readonly button?: (item: Item) => ReactNode;
  readonly onMenu?: (item: Item, at: Point) => void;
}

interface TreeProps {
  readonly items: readonly Item[];
  readonly tools: TreeTools;
  readonly depth?: number;
  /** Where these items start in their list. */
  readonly first?: number;
}

export function ValueTree({ items, tools, depth = 0, first = 0 }: TreeProps): ReactNode {
  let span = 1;
  while (span * MOST_LISTED < items.length) span *= MOST_LISTED;
  return (
    <ul className="value-tree" style={{ '--depth': depth } as CSSProperties}>
      {Array.from({ length: Math.ceil(items.length / span) }, (_, nth) => nth * span).map((at) => {
        const item = items[at];
        if (span === 1 && item) {
          return <ValueNode key={at} item={item} tools={tools} depth={depth} room={UNFOLDED_LENGTH / items.length} />;
        }
        const group = items.slice(at, at + span);
        return <ItemGroup key={`${at}+${span}`} items={group} tools={tools} depth={depth} first={first + at} />;
      })}
    </ul>
  );
}

interface BranchProps {
  readonly name: string;
  readonly note?: string;
  readonly open: boolean;
  readonly onToggle: (open: boolean) => void;
}

function Branch({ name, note, open, onToggle }: BranchProps): ReactNode {
  return (
    <button type="button" className="value-branch" aria-expanded={open} onClick={() => onToggle(!open)}>
      <ChevronRight />
      <span className="value-name">{name}</span>
      <span className="value-note">{note}</span>
    </button>
  );
}

function ItemGroup({ items, tools, depth, first }: Required<TreeProps>): ReactNode {
  const [open, setOpen] = useState(first === 0 && depth === 0 && items.length <= MOST_LISTED);
  const name = `${groupDigits(first)} to ${groupDigits(first + items.length - 1)}`;
  return (
    <li>
      <div className="value-row">
        <Branch name={name} open={open} onToggle={setOpen} />
      </div>
      {open && <ValueTree items={items} tools={tools} depth={depth + 1} first={first} />}
    </li>
  );
}

function ValueNode({
  item,
  tools,
  depth,
  room,
}: {
  item: Item;
  tools: TreeTools;
  depth: number;
  room: number;
}): ReactNode {
  const { cell, note, field, path } = item;
  const name = String(item.name);
  const children = useMemo(() => childrenOf(item), [item]);
  const [toggled, setOpen] = useState<boolean>();
  const open = toggled ?? (depth < OPEN_LEVELS && (jsonText(cell)?.length ?? 0) < room);
  const openMenu = (event: MouseEvent, at: Point): void => {
    event.preventDefault();
    tools.onMenu?.(item, at);
  };
  const below = ({ left, bottom }: DOMRect): Point => ({ x: left, y: bottom });
  return (
    <li>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a button in the line opens the same menu */}
      <div className="value-row" onContextMenu={(event) => openMenu(event, { x: event.clientX, y: event.clientY })}>
        {children.length > 0 ? (
          <Branch
            name={name}
            note={counted(children.length, isArray(cell) ? 'item' : 'field')}
            open={open}
            onToggle={setOpen}
          />
        ) : (
          <>
            {!item.whole && <span className="value-name">{name}</span>}
            <span className="value-content prose">
              <Value {...display(cell, Math.ceil(Math.min(room * 4, MAX_VALUE_LENGTH)))} mark={tools.mark} />
              {note && <span className="value-note">{note}</span>}
            </span>
          </>
        )}
        <span className="value-tools">
          {tools.button?.(item)}
          <CopyButton label={`Copy ${name}`} text={() => clipboardText(cell)} />
          {tools.onMenu && (field || path || soughtText(item)) && (
            <IconButton
              icon={Ellipsis}
              label={`More for ${name}`}
              aria-haspopup="menu"
              onClick={(event) => openMenu(event, below(event.currentTarget.getBoundingClientRect()))}
            />
          )}
        </span>
      </div>
      {open && children.length > 0 && <ValueTree items={children} tools={tools} depth={depth + 1} />}
    </li>
  );
}
