import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { KeyboardEvent, ReactNode, Ref } from 'react';

export function Tree({
  ref,
  label,
  children,
}: {
  ref: Ref<HTMLDivElement>;
  label: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div ref={ref} className="tree fill" role="tree" aria-label={label} onKeyDown={moveFocus}>
      {children}
    </div>
  );
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('[role="treeitem"]')];
  const index = items.indexOf(event.target as HTMLElement);
  if (index < 0 || event.defaultPrevented) return;
  const level = Number(items[index]?.ariaLevel);
  const destinations: Record<string, HTMLElement | undefined> = {
    ArrowDown: items[index + 1],
    ArrowUp: items[index - 1],
    ArrowLeft: items.findLast((item, at) => at < index && Number(item.ariaLevel) < level),
    Home: items[0],
    End: items.at(-1),
  };
  const destination = destinations[event.key];
  if (!destination) return;
  event.preventDefault();
  destination.focus();
}

interface TreeItemProps {
  readonly level: 1 | 2 | 3;
  readonly icon: LucideIcon;
  readonly label: string;
  readonly title?: string;
  /** Absent on a leaf. */
  readonly expanded?: boolean;
  /** A click toggles a branch, a double click opens a leaf, and Enter does either. */
  readonly onActivate: () => void;
  /** Makes a branch open like a leaf, and leaves toggling to its chevron and the arrow keys. */
  readonly onToggle?: () => void;
  /** Shown at the end of the row. */
  readonly children?: ReactNode;
}

export function TreeItem({
  level,
  icon: Icon,
  label,
  title,
  expanded,
  onActivate,
  onToggle,
  children,
}: TreeItemProps): ReactNode {
  const isLeaf = expanded === undefined;
  const opens = isLeaf || onToggle !== undefined;
  const toggleKey = expanded ? 'ArrowLeft' : 'ArrowRight';
  return (
    <div className="tree-row" data-level={level}>
      <div
        role="treeitem"
        aria-level={level}
        aria-expanded={expanded}
        data-opens={opens}
        tabIndex={level === 1 ? 0 : -1}
        title={title}
        onClick={opens ? undefined : onActivate}
        onDoubleClick={opens ? onActivate : undefined}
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
    </div>
  );
}
