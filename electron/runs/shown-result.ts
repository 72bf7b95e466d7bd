import type { ColumnRef, Profile, RowFilter } from '../../shared/calls/profiles.ts';
import { findColumn } from '../../shared/column-refs.ts';
import type { Row, RowPage } from '../../shared/result.ts';
import type { RunStatus } from '../../shared/run.ts';
import { ResultView } from '../results/result-view.ts';
import type { ResultSnapshot, ServedResult } from './served-result.ts';

/** A run's result as the user has narrowed it, which is what is profiled and exported. */
export class ShownResult {
  private readonly result: () => ServedResult;
  private readonly onChange: () => void;
  private view: ResultView | undefined;
  private views = 0;
  private profiling: { readonly cancel: AbortController; fraction: number } | undefined;

  constructor(result: () => ServedResult, onChange: () => void) {
    this.result = result;
    this.onChange = onChange;
  }

  get status(): Pick<RunStatus, 'view' | 'profiled'> {
    return { view: this.view?.status, profiled: this.profiling?.fraction };
  }

  /** The rows of a table that pass, while it has filters. */
  get tableRows(): readonly Row[] | undefined {
    return this.view && (this.view.tableRows ?? []);
  }

  /** A filter goes with its column. */
  filter(filters: readonly RowFilter[]): void {
    const result = this.result();
    const usable = filters.filter(({ column }) => findColumn(result.columns, column));
    this.view?.close();
    this.view = usable.length > 0 ? new ResultView(++this.views, result, usable, this.onChange) : undefined;
    this.view?.follow();
    this.onChange();
  }

  /** Call when the result may have changed. */
  follow(): void {
    const { view } = this;
    if (view && view.generation !== this.result().generation) this.filter(view.filters);
    else view?.follow();
  }

  /** None of a view that has been replaced. `above` is the one that `start` goes by. */
  async rows(viewId: number, start: number, count: number, above = 0): Promise<RowPage> {
    const { view } = this;
    if (view?.status.id !== viewId) return { version: 0, start, rows: [] };
    return { version: view.version, start, rows: await view.rows(start + view.above - above, count) };
  }

  withSnapshot<Value>(use: (snapshot: ResultSnapshot) => Promise<Value>, signal: AbortSignal): Promise<Value> {
    return this.view ? this.view.withSnapshot(use, signal) : this.result().withSnapshot(use);
  }

  async profile(column: ColumnRef): Promise<Profile | undefined> {
    this.cancelProfile();
    const profiling = { cancel: new AbortController(), fraction: 0 };
    const { signal } = profiling.cancel;
    this.profiling = profiling;
    const onProgress = (fraction: number): void => {
      profiling.fraction = fraction;
      this.onChange();
    };
    try {
      const { profileColumn } = await import('../profiles/profile.ts');
      return await this.withSnapshot(async (snapshot) => {
        const { version } = this.view ?? this.result();
        return { ...(await profileColumn(snapshot, column, signal, onProgress)), version };
      }, signal);
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      if (this.profiling === profiling) this.profiling = undefined;
      this.onChange();
    }
  }

  cancelProfile(): void {
    this.profiling?.cancel.abort();
  }

  close(): void {
    this.cancelProfile();
    this.view?.close();
  }
}
