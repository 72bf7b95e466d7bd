import { isDeepStrictEqual } from 'node:util';
import type { ColumnRef, Match, Profile, Shown, Sought } from '../../shared/calls/profiles.ts';
import { findColumn } from '../../shared/column-refs.ts';
import type { RowPage } from '../../shared/result.ts';
import type { RunStatus } from '../../shared/run.ts';
import { ResultSearch } from '../results/result-search.ts';
import { ResultView, type SnapshotUse } from '../results/result-view.ts';
import type { RowSpan, ServedResult } from './served-result.ts';

const EVERY_ROW: Shown = { filters: [], sort: [] };

/** A run's result as the user has narrowed and sorted it, which is what is profiled and exported. */
export class ShownResult {
  private readonly result: () => ServedResult;
  private readonly onChange: () => void;
  private view: ResultView | undefined;
  private views = 0;
  private wanted = EVERY_ROW;
  private fitted: Pick<ServedResult, 'generation' | 'columns'> | undefined;
  private search: ResultSearch | undefined;
  private profiling: { readonly cancel: AbortController; fraction: number } | undefined;

  constructor(result: () => ServedResult, onChange: () => void) {
    this.result = result;
    this.onChange = onChange;
  }

  get status(): Pick<RunStatus, 'view' | 'find' | 'profiled'> {
    return { view: this.view?.status, find: this.search?.status, profiled: this.profiling?.fraction };
  }

  /** What names a column that the result lacks is left out, until the column appears. */
  show(wanted: Shown): void {
    this.wanted = wanted;
    this.fit(this.view?.status.error !== undefined);
    this.onChange();
  }

  refresh(): void {
    this.view?.refresh();
    this.onChange();
  }

  find(sought: Sought | undefined): void {
    this.search?.close();
    this.search = sought && new ResultSearch(this.result(), this.view, sought, this.changed);
    this.search?.follow();
    this.onChange();
  }

  nextMatch(from: number | undefined, backwards: boolean): Match | undefined {
    return this.search?.next(from, backwards);
  }

  /** Call when the result may have changed. */
  follow(): void {
    const { generation, columns } = this.result();
    if (generation !== this.fitted?.generation || columns !== this.fitted.columns) this.fit(false);
    this.view?.follow();
    this.search?.follow();
  }

  /** None of a view that has been replaced. `above` is the one that `start` goes by. */
  async rows(viewId: number, start: number, count: number, above = 0): Promise<RowPage> {
    const { view } = this;
    if (view?.id !== viewId) return { version: 0, start, rows: [] };
    return { version: view.version, start, rows: await view.rows(start + view.above - above, count) };
  }

  /** Of the rows as shown, in that order, or of a `span` of those. */
  async withSnapshot<Value>(use: SnapshotUse<Value>, signal: AbortSignal, span?: RowSpan): Promise<Value> {
    const { view } = this;
    if (!view) return this.result().withSnapshot(use, span);
    await view.caughtUp(signal);
    return view.withSnapshot(use, signal, span);
  }

  /** Of the same rows, in whatever order is quickest. */
  async withUnordered<Value>(use: SnapshotUse<Value>, signal: AbortSignal): Promise<Value> {
    const { view } = this;
    if (!view) return this.result().withSnapshot(use);
    await view.caughtUp(signal);
    return view.withUnordered(use, signal);
  }

  /** Of all the rows, in the order that is shown. */
  async withUnfiltered<Value>(use: SnapshotUse<Value>, signal: AbortSignal): Promise<Value> {
    const { filters, sort } = this.view?.shown ?? EVERY_ROW;
    if (sort.length === 0) return this.result().withSnapshot(use);
    if (filters.length === 0 && this.view?.status.asOf === undefined) return this.withSnapshot(use, signal);
    const whole = new ResultView(0, this.result(), { filters: [], sort }, () => {});
    try {
      await whole.caughtUp(signal);
      return await whole.withSnapshot(use, signal);
    } finally {
      whole.close();
    }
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
      return await this.withUnordered(async (snapshot) => {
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
    this.search?.close();
  }

  private readonly changed = (): void => {
    this.search?.follow();
    this.onChange();
  };

  /** Keeps the view that there is, if it is still the right one. */
  private fit(afresh: boolean): void {
    const result = this.result();
    const { generation, columns } = result;
    const fits = ({ column }: { column: ColumnRef }): boolean => findColumn(columns, column) !== undefined;
    const usable = { filters: this.wanted.filters.filter(fits), sort: this.wanted.sort.filter(fits) };
    const isSame = generation === this.fitted?.generation && isDeepStrictEqual(usable, this.view?.shown ?? EVERY_ROW);
    this.fitted = { generation, columns };
    if (isSame && !afresh) return;
    this.view?.close();
    const isWhole = isDeepStrictEqual(usable, EVERY_ROW);
    this.view = isWhole ? undefined : new ResultView(++this.views, result, usable, this.changed);
    this.view?.follow();
    if (this.search) this.find(this.search.sought);
  }
}
