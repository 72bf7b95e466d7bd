import type { ColDef, GridApi } from 'ag-grid-community';
import { useEffect, useEffectEvent, useMemo, useReducer } from 'react';
import type { ColumnRef } from '../../../shared/calls/profiles.ts';
import type { ColumnSettings, GridSettings } from '../../../shared/grid-settings.ts';
import type { Row } from '../../../shared/result.ts';
import type { Tabs } from '../../../shared/workspace.ts';
import { useTimeZone } from '../../lib/format.ts';
import { updateTab } from '../tabs/actions.ts';
import { useWorkspace } from '../workspace/store.ts';
import { arrange, fieldsIn, type PlacedColumn, withChange } from './arrange.ts';
import { columnDef, fittedWidth, gutterDef, gutterWidth } from './column-defs.tsx';
import { gridColumns } from './columns.ts';
import type { Layout, ResultGridProps } from './grid-props.ts';
import { memoryOf } from './memory.ts';
import { pinsThatFit, unpinned } from './pinning.ts';
import type { LoadedRow } from './row-pages.ts';

/** A grid's columns, and the ways to change them. Each change is saved with the tab. */
export interface Columns {
  readonly all: readonly PlacedColumn[];
  readonly shown: readonly PlacedColumn[];
  readonly defs: ColDef<LoadedRow>[];
  change(column: PlacedColumn, change: Omit<ColumnSettings, 'key'>): void;
  /** Nothing at the end of the pinned columns, or of the others. */
  neighbour(column: PlacedColumn, step: 1 | -1): PlacedColumn | undefined;
  swap(one: PlacedColumn, other: PlacedColumn): void;
  /** After a drag. */
  keepOrder(): void;
  fit(column: PlacedColumn): void;
  canExpand(column: PlacedColumn): boolean;
  expand(column: PlacedColumn): void;
  collapse(column: PlacedColumn): void;
  reset(): void;
}

function settingsOf({ tabs }: Tabs, tabId: string): GridSettings | undefined {
  const tab = tabs.find(({ id }) => id === tabId);
  return tab && 'grid' in tab ? tab.grid : undefined;
}

export function useColumns(
  props: ResultGridProps,
  layout: Layout,
  api: GridApi<LoadedRow> | undefined,
  gridWidth: number,
): Columns {
  const { tabId, run, columnsFor } = props;
  const { shape, columns, sample } = layout;
  const settings = useWorkspace((workspace) => settingsOf(workspace, tabId));
  const zone = useTimeZone();
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new layout calls for new columns
  const usual = useMemo(() => columnsFor?.(columns, sample.rows) ?? gridColumns(shape, columns, sample.rows), [layout]);
  const all = useMemo(() => {
    const zoned = usual.map((column) => (column.isTime ? { ...column, detail: zone } : column));
    return arrange(zoned, columns, sample.rows, settings);
  }, [usual, columns, sample, settings, zone]);
  const shown = useMemo(() => all.filter(({ hidden }) => !hidden), [all]);
  const tell = useEffectEvent((refs: ColumnRef[]) => void props.onColumns?.(refs));
  useEffect(() => tell(shown.map(({ ref }) => ref)), [shown]);
  const gutter = gutterWidth(run.status.rowCount);
  const { fitted } = memoryOf(tabId, run.id);
  const [widenings, widened] = useReducer((count: number) => count + 1, 0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `widenings` counts the changes to `fitted`
  const wanted = useMemo(() => {
    const defOf = (column: PlacedColumn): ColDef<LoadedRow> => {
      const name = `${column.id} ${column.key}`;
      const width = fitted.get(name) ?? fittedWidth(column, sample.rows);
      fitted.set(name, width);
      return columnDef(column, width, (row) => {
        fitted.set(name, Math.max(fitted.get(name) ?? 0, fittedWidth(column, [row])));
        // React may be drawing the cell.
        queueMicrotask(widened);
      });
    };
    return [gutterDef(gutter), ...all.map(defOf)];
  }, [all, gutter, fitted, sample, widenings]);
  const pins = pinsThatFit(wanted, gridWidth);
  const defs = useMemo(() => wanted.map((def, at) => (at < pins ? def : unpinned(def))), [wanted, pins]);

  const save = (change: (before: GridSettings) => GridSettings | undefined): void =>
    updateTab(tabId, { grid: change(settingsOf(useWorkspace.getState(), tabId) ?? {}) });
  const change: Columns['change'] = ({ key }, changed) => save((before) => withChange(before, key, changed));
  const order = (ordered: readonly PlacedColumn[]): void =>
    save((before) => ({ ...before, order: ordered.map(({ key }) => key) }));
  const rowsAtHand = (): Row[] => [
    ...sample.rows,
    ...(api?.getRenderedNodes() ?? []).flatMap(({ data }) => data?.row ?? []),
  ];
  return {
    all,
    shown,
    defs,
    change,
    neighbour(column, step) {
      const peers = shown.filter(({ pinned }) => !pinned === !column.pinned);
      return peers[peers.findIndex(({ key }) => key === column.key) + step];
    },
    swap: (one, other) =>
      order(all.map((each) => (each.key === one.key ? other : each.key === other.key ? one : each))),
    keepOrder: () => api && order(api.getAllGridColumns().flatMap((each) => each.getColDef().context ?? [])),
    fit: (column) => change(column, { width: fittedWidth(column, rowsAtHand()) }),
    canExpand: (column) => fieldsIn(column, rowsAtHand()).length > 0,
    expand(column) {
      const fields = fieldsIn(column, rowsAtHand());
      if (column.nesting) column.nesting.expand(fields);
      else if (fields.length > 0)
        change(column, { fields: [...new Set([...(column.fields ?? []), ...fields.map(String)])] });
    },
    collapse: (column) => (column.nesting ? column.nesting.collapse() : change(column, { fields: undefined })),
    reset: () => save(() => undefined),
  };
}
