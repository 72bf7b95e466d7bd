import { ChevronRight, type LucideIcon } from 'lucide-react';
import { createContext, type ReactNode, type SyntheticEvent, use, useState } from 'react';
import { ItemName } from '../../ui/cut-in-middle.tsx';
import type { Point } from '../../ui/point-menu.tsx';
import { RowMenu } from '../../ui/row-menu.tsx';

/** Tab stops only at the current row, since there may be thousands. */
export const RowContext = createContext<{ level?: number; current: boolean }>({ current: false });

interface TreeItemProps {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly title?: string;
  /** Absent on a leaf. */
  readonly expanded?: boolean;
  /** A click toggles a branch, a double click opens a leaf, and Enter does either. */
  readonly onActivate: () => void;
  /** Makes a branch open like a leaf, and leaves toggling to its chevron and the arrow keys. */
  readonly onToggle?: () => void;
  /** The items of its menu, which a right click opens too. */
  readonly menu?: ReactNode;
  /** Shown at the end of the row. */
  readonly children?: ReactNode;
}

/** React also hands a row the events of its buttons, and of the menus and dialogs that it mounts elsewhere. */
function isForRow({ currentTarget, target }: SyntheticEvent): boolean {
  return target instanceof Element && currentTarget.contains(target) && !target.closest('button');
}

export function TreeItem({
  icon: Icon,
  label,
  title,
  expanded,
  onActivate,
  onToggle,
  menu,
  children,
}: TreeItemProps): ReactNode {
  const { level, current } = use(RowContext);
  const [menuAt, setMenuAt] = useState<Point>();
  const isLeaf = expanded === undefined;
  const opens = isLeaf || onToggle !== undefined;
  const toggleKey = expanded ? 'ArrowLeft' : 'ArrowRight';
  const tabIndex = current ? 0 : -1;
  return (
    <div
      className="tree-row"
      role="treeitem"
      data-level={level}
      aria-label={label}
      aria-level={level}
      aria-expanded={expanded}
      tabIndex={tabIndex}
      title={title}
      onClick={(event) => !opens && isForRow(event) && onActivate()}
      onDoubleClick={(event) => opens && isForRow(event) && onActivate()}
      onContextMenu={(event) => menu && isForRow(event) && setMenuAt({ x: event.clientX, y: event.clientY })}
      onKeyDown={(event) => {
        if (!isForRow(event) || (event.key !== 'Enter' && (isLeaf || event.key !== toggleKey))) return;
        event.preventDefault();
        (event.key === 'Enter' ? onActivate : (onToggle ?? onActivate))();
      }}
    >
      <div className="tree-name">
        <ChevronRight className="tree-chevron" onClick={onToggle} onDoubleClick={(event) => event.stopPropagation()} />
        <Icon />
        <ItemName name={label} />
      </div>
      {children}
      {menu && (
        <RowMenu rowName={label} tabIndex={tabIndex} at={menuAt} onChange={setMenuAt}>
          {menu}
        </RowMenu>
      )}
    </div>
  );
}
