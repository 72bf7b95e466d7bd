import {
  ArrowDownWideNarrow,
  ArrowLeft,
  ArrowRight,
  ArrowUpNarrowWide,
  ChartColumn,
  ChevronsLeftRight,
  ChevronsRightLeft,
  Clock,
  Columns3,
  EyeOff,
  ListFilter,
  MoveHorizontal,
  Pin,
  PinOff,
  X,
} from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { CopyName, MenuAction } from '../../ui/menu.tsx';
import { type Point, PointMenu } from '../../ui/point-menu.tsx';
import { useWorkspace } from '../workspace/store.ts';
import type { PlacedColumn } from './arrange.ts';
import type { ResultGridProps } from './grid-props.ts';
import { placeInSort } from './sorting.ts';
import { switchTimeZone } from './time-zone.ts';
import type { Columns } from './use-columns.ts';

interface ColumnMenuProps extends Pick<ResultGridProps, 'sort' | 'onSort' | 'onFilter' | 'onProfile'> {
  readonly column: PlacedColumn;
  readonly columns: Columns;
  readonly at: Point;
  readonly onChoose: () => void;
  readonly onClose: () => void;
}

export function ColumnMenu(props: ColumnMenuProps): ReactNode {
  const { column, columns, at, sort = [], onSort, onFilter, onProfile, onChoose, onClose } = props;
  const { ref, pinned } = column;
  const inUtc = useWorkspace(({ timeZone }) => timeZone === 'UTC');
  const sorted = placeInSort(sort, ref);
  const [left, right] = [columns.neighbour(column, -1), columns.neighbour(column, 1)];
  return (
    <PointMenu label={`Column ${column.name}`} at={at} onClose={onClose}>
      {onSort && (
        <>
          <MenuAction
            icon={ArrowUpNarrowWide}
            label="Sort ascending"
            onSelect={() => onSort([{ column: ref, descending: false }])}
          />
          <MenuAction
            icon={ArrowDownWideNarrow}
            label="Sort descending"
            onSelect={() => onSort([{ column: ref, descending: true }])}
          />
          {sorted >= 0 && (
            <MenuAction icon={X} label="Do not sort" onSelect={() => onSort(sort.toSpliced(sorted, 1))} />
          )}
        </>
      )}
      {onFilter && <MenuAction icon={ListFilter} label="Filter…" onSelect={() => onFilter(ref, at)} />}
      {onProfile && <MenuAction icon={ChartColumn} label="Profile this column" onSelect={() => onProfile(ref)} />}
      <DropdownMenu.Separator className="grid-menu-rule" />
      {columns.canExpand(column) && (
        <MenuAction icon={ChevronsLeftRight} label="Expand into columns" onSelect={() => columns.expand(column)} />
      )}
      {column.expanded && (
        <MenuAction icon={ChevronsRightLeft} label="Collapse its fields" onSelect={() => columns.collapse(column)} />
      )}
      {column.isTime && (
        <MenuAction icon={Clock} label={inUtc ? 'Show local times' : 'Show times in UTC'} onSelect={switchTimeZone} />
      )}
      <MenuAction
        icon={pinned ? PinOff : Pin}
        label={pinned ? 'Unpin' : 'Pin'}
        onSelect={() => columns.change(column, { pinned: !pinned })}
      />
      {left && <MenuAction icon={ArrowLeft} label="Move left" onSelect={() => columns.swap(column, left)} />}
      {right && <MenuAction icon={ArrowRight} label="Move right" onSelect={() => columns.swap(column, right)} />}
      <MenuAction icon={MoveHorizontal} label="Fit the width" onSelect={() => columns.fit(column)} />
      {column.onRemove ? (
        <MenuAction icon={X} label="Remove" onSelect={column.onRemove} />
      ) : (
        columns.shown.length > 1 && (
          <MenuAction icon={EyeOff} label="Hide" onSelect={() => columns.change(column, { hidden: true })} />
        )
      )}
      <DropdownMenu.Separator className="grid-menu-rule" />
      <CopyName name={column.name} />
      <MenuAction icon={Columns3} label="Choose columns…" onSelect={onChoose} />
    </PointMenu>
  );
}
