import { Braces, ChartColumn, Copy, ListFilter, PanelRight, Sheet, Table } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { MenuAction } from '../../ui/menu.tsx';
import { type Point, PointMenu } from '../../ui/point-menu.tsx';
import type { ResultGridProps } from './grid-props.ts';
import type { Selected } from './use-selection.ts';

interface CellMenuProps extends Pick<ResultGridProps, 'menuFor' | 'filterBy' | 'onInspect' | 'onProfile'> {
  readonly cell: ReturnType<Selected['gridCell']>;
  readonly selected: Selected;
  readonly hasRange: boolean;
  readonly at: Point;
  readonly onClose: () => void;
}

export function CellMenu(props: CellMenuProps): ReactNode {
  const { cell, selected, hasRange, at, menuFor, filterBy, onInspect, onProfile, onClose } = props;
  const copy = hasRange ? 'Copy' : 'Copy row';
  const onFilter = cell && !cell.column.isShortened?.(cell.row) && filterBy?.(cell.column.ref, cell.row);
  return (
    <PointMenu label="Cell" at={at} onClose={onClose}>
      <MenuAction icon={Copy} label="Copy" onSelect={selected.copy} />
      <MenuAction
        icon={Sheet}
        label={`${copy} as TSV with column names`}
        onSelect={() => selected.copyAs({ format: 'tsv', header: true })}
      />
      <MenuAction icon={Braces} label={`${copy} as JSON`} onSelect={() => selected.copyAs({ format: 'json' })} />
      <MenuAction icon={Table} label={`${copy} as Markdown`} onSelect={() => selected.copyAs({ format: 'markdown' })} />
      <DropdownMenu.Separator className="grid-menu-rule" />
      <MenuAction icon={PanelRight} label="Inspect" onSelect={onInspect} />
      {onFilter && <MenuAction icon={ListFilter} label="Filter by this value" onSelect={onFilter} />}
      {cell && onProfile && (
        <MenuAction icon={ChartColumn} label="Profile this column" onSelect={() => onProfile(cell.column.ref)} />
      )}
      {cell && menuFor?.(cell)}
    </PointMenu>
  );
}
