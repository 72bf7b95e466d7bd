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
  children,
}: TreeItemProps): ReactNode {
  const isLeaf = expanded === undefined;
  const toggleKey = expanded ? 'ArrowLeft' : 'ArrowRight';
  return (
    <div className="tree-row" data-level={level}>
      <div
        role="treeitem"
        aria-level={level}
        aria-expanded={expanded}
        tabIndex={level === 1 ? 0 : -1}
        title={title}
        onClick={isLeaf ? undefined : onActivate}
        onDoubleClick={isLeaf ? onActivate : undefined}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && (isLeaf || event.key !== toggleKey)) return;
          event.preventDefault();
          onActivate();
        }}
      >
        <ChevronRight className="tree-chevron" />
        <Icon />
        <span className="truncate">{label}</span>
      </div>
      {children}
    </div>
  );
}
