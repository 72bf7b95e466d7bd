import { ChevronRight, Ellipsis, type LucideIcon } from 'lucide-react';
import { createContext, type ReactNode, use, useState } from 'react';
import { IconButton } from '../../ui/button.tsx';
import { Menu } from '../../ui/menu.tsx';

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
  const [menuOpen, setMenuOpen] = useState(false);
  const isLeaf = expanded === undefined;
  const opens = isLeaf || onToggle !== undefined;
  const toggleKey = expanded ? 'ArrowLeft' : 'ArrowRight';
  const tabIndex = current ? 0 : -1;
  return (
    <div className="tree-row" data-level={level}>
      <div
        role="treeitem"
        aria-level={level}
        aria-expanded={expanded}
        tabIndex={tabIndex}
        title={title}
        onClick={opens ? undefined : onActivate}
        onDoubleClick={opens ? onActivate : undefined}
        onContextMenu={() => setMenuOpen(true)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && (isLeaf || event.key !== toggleKey)) return;
          event.preventDefault();
          (event.key === 'Enter' ? onActivate : (onToggle ?? onActivate))();
        }}
      >
        <ChevronRight className="tree-chevron" onClick={onToggle} onDoubleClick={(event) => event.stopPropagation()} />
        <Icon />
        <span className="truncate">{label}</span>
      </div>
      {children}
      {menu && (
        <Menu
          open={menuOpen}
          onOpenChange={setMenuOpen}
          trigger={<IconButton icon={Ellipsis} label={`Actions for ${label}`} tabIndex={tabIndex} />}
        >
          {menu}
        </Menu>
      )}
    </div>
  );
}
