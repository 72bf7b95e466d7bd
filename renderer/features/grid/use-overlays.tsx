import { type ReactNode, useState } from 'react';
import { assertNever } from '../../../shared/errors.ts';
import { useCommand } from '../../lib/commands.ts';
import type { Point } from '../../ui/point-menu.tsx';
import { useInFront } from '../tabs/in-front.ts';
import type { PlacedColumn } from './arrange.ts';
import { GUTTER } from './cell-blocks.ts';
import { CellMenu } from './cell-menu.tsx';
import { ColumnChooser } from './column-chooser.tsx';
import { ColumnMenu } from './column-menu.tsx';
import { GoToRow } from './go-to-row.tsx';
import type { ResultGridProps } from './grid-props.ts';
import type { Columns } from './use-columns.ts';
import type { Feeding } from './use-feed.ts';
import type { Selected } from './use-selection.ts';

type Overlay =
  | { readonly kind: 'cell'; readonly cell: ReturnType<Selected['gridCell']>; readonly at: Point }
  | { readonly kind: 'column'; readonly column: PlacedColumn; readonly at: Point }
  | { readonly kind: 'chooser' | 'goTo' };

/** The menu or dialog that is open over a grid, and the way to open another. */
export function useOverlays(
  props: ResultGridProps,
  { grid, hasRange }: Feeding,
  columns: Columns,
  selected: Selected,
): [ReactNode, (overlay: Overlay) => void] {
  const [overlay, open] = useState<Overlay>();
  const inFront = useInFront();
  useCommand('columns', () => open({ kind: 'chooser' }), inFront);
  useCommand('goToRow', () => open({ kind: 'goTo' }), inFront);
  const { rowCount, above = 0 } = props.run.status;
  // A menu's item may already have opened the next.
  const onClose = (): void => open((now) => (now === overlay ? undefined : now));

  const goTo = (index: number): void => {
    const column = grid?.api.getFocusedCell()?.column.getColId() ?? columns.shown[0]?.id ?? GUTTER;
    const onArrival = (rowIndex: number): void => {
      grid?.selector.choose({ rowIndex, column });
      grid?.selector.focus({ rowIndex, column });
    };
    // By then the dialog has given the focus back.
    setTimeout(() => requestAnimationFrame(() => grid?.feed.seek({ key: index - above, selected: true, onArrival })));
  };
  const draw = (shown: Overlay): ReactNode => {
    switch (shown.kind) {
      case 'cell':
        return <CellMenu {...props} {...shown} selected={selected} hasRange={hasRange} onClose={onClose} />;
      case 'column':
        return (
          <ColumnMenu
            {...props}
            {...shown}
            columns={columns}
            onChoose={() => open({ kind: 'chooser' })}
            onClose={onClose}
          />
        );
      case 'chooser':
        return <ColumnChooser columns={columns} onClose={onClose} />;
      case 'goTo':
        return <GoToRow rowCount={rowCount} onGo={goTo} onClose={onClose} />;
      default:
        return assertNever(shown);
    }
  };
  return [overlay && draw(overlay), open];
}
