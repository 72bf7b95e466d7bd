import type { GridApi } from 'ag-grid-community';
import type { Row } from '../../../shared/result.ts';
import type { LoadedRow } from './row-pages.ts';

/** The row that the inspector shows. It stays the same row when a table moves it. */
export class CurrentRow {
  /** Where it was last seen. */
  key: number | undefined;
  private id: LoadedRow['id'] | undefined;
  private readonly api: GridApi<LoadedRow>;
  private readonly onChange: (row: Row, key: number) => void;

  constructor(api: GridApi<LoadedRow>, onChange: (row: Row, key: number) => void) {
    this.api = api;
    this.onChange = onChange;
  }

  is(loaded: LoadedRow | undefined): boolean {
    return loaded !== undefined && loaded.id === this.id;
  }

  /** A key can jump to a row that has yet to load, and `saw` then completes the choice. */
  choose(key: number, loaded: LoadedRow | undefined): void {
    this.key = key;
    if (this.is(loaded)) return;
    this.id = loaded?.id;
    if (loaded) this.onChange(loaded.row, loaded.row.number ?? key);
    // Row classes are worked out again only when a row's data is set.
    for (const node of this.api.getRenderedNodes()) if (node.data) node.updateData(node.data);
  }

  saw(key: number, loaded: LoadedRow | undefined): void {
    if (!loaded) return;
    if (this.id === undefined && key === this.key) this.choose(key, loaded);
    else if (this.is(loaded)) {
      this.key = key;
      if (loaded.row.key) this.onChange(loaded.row, key);
    }
  }
}
