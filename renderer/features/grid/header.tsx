import type { CustomHeaderProps } from 'ag-grid-react';
import { ArrowDown, ArrowUp, ChevronDown, ChevronLeft, ChevronRight, Columns3 } from 'lucide-react';
import { createContext, type MouseEvent, type ReactNode, use, useEffect, useRef } from 'react';
import type { SortColumn } from '../../../shared/calls/profiles.ts';
import { IconButton } from '../../ui/button.tsx';
import type { PlacedColumn } from './arrange.ts';
import { placeInSort } from './sorting.ts';

/** A press that travels further has moved the column, and does not sort it. */
const CLICK_SLACK = 4;

export interface HeaderActions {
  onSort(column: PlacedColumn, keepOthers: boolean): void;
  onToggle(column: PlacedColumn): void;
  onMenu(column: PlacedColumn, header: Element): void;
  onChoose(): void;
}

/** These reach the headers past AG Grid, which would rebuild them all for new definitions. */
export const HeaderContext = createContext<(HeaderActions & { sort: readonly SortColumn[] }) | undefined>(undefined);

/** The keyboard reaches all that the buttons do from the header's own cell. */
const POINTER_ONLY = { 'aria-hidden': true, tabIndex: -1, onMouseDown: (event: MouseEvent) => event.preventDefault() };

export function Header({ placed, eGridHeader }: CustomHeaderProps & { placed: PlacedColumn }): ReactNode {
  const actions = use(HeaderContext);
  const pressedAt = useRef(0);
  const { name, detail, nested, expanded } = placed;
  const sort = actions?.sort ?? [];
  const place = placeInSort(sort, placed.ref);
  const direction = sort[place] && (sort[place].descending ? 'descending' : 'ascending');
  useEffect(() => {
    eGridHeader.ariaSort = direction ?? null;
  });
  const Arrow = direction === 'descending' ? ArrowDown : ArrowUp;
  return (
    <>
      {nested && (
        <IconButton
          icon={expanded ? ChevronLeft : ChevronRight}
          label={`${expanded ? 'Collapse' : 'Expand'} ${name}`}
          {...POINTER_ONLY}
          onClick={() => actions?.onToggle(placed)}
        />
      )}
      {/* biome-ignore lint/a11y: Enter on the header's cell does the same */}
      <span
        className="grid-header"
        title={`${name} ${detail}`}
        onPointerDown={({ clientX }) => {
          pressedAt.current = clientX;
        }}
        onClick={({ clientX, shiftKey }) =>
          Math.abs(clientX - pressedAt.current) < CLICK_SLACK && actions?.onSort(placed, shiftKey)
        }
      >
        <span className="truncate">
          {name} <small>{detail}</small>
        </span>
        {direction && (
          <span className="grid-sort" aria-hidden data-place={sort.length > 1 ? place + 1 : undefined}>
            <Arrow />
          </span>
        )}
      </span>
      <IconButton
        icon={ChevronDown}
        label={`Menu of ${name}`}
        data-menu
        {...POINTER_ONLY}
        onClick={() => actions?.onMenu(placed, eGridHeader)}
      />
    </>
  );
}

export function GutterHeader(): ReactNode {
  const actions = use(HeaderContext);
  return <IconButton icon={Columns3} label="Choose columns" tabIndex={-1} onClick={() => actions?.onChoose()} />;
}
