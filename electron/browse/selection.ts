import type { BrowseRequest } from '../../shared/browse.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import type { OnFault, PayloadDecoders, RecordTest } from './record-test.ts';
import { compilePattern } from './search/pattern.ts';
import { searchTest } from './search/record-search.ts';

export type Conditions = Pick<BrowseRequest, 'range' | 'search' | 'filters'> & {
  /** Asked last, for what filters cannot say. */
  readonly test?: RecordTest;
};

/** Decides which records a scan keeps. */
export class Selection {
  private readonly tests: readonly RecordTest[];
  private readonly earliest: number;
  private readonly latest: number;

  private constructor({ from, to }: Conditions['range'], tests: readonly RecordTest[]) {
    this.tests = tests;
    this.earliest = from.kind === 'time' ? from.time : Number.NEGATIVE_INFINITY;
    this.latest = to.kind === 'time' ? to.time : Number.POSITIVE_INFINITY;
  }

  static async of({ range, search, filters, test }: Conditions, onFault: OnFault): Promise<Selection> {
    const tests = search?.text ? [searchTest(await compilePattern(search), search.within, onFault)] : [];
    for (const filter of filters) tests.push(...(await import('./filters.ts')).filterTests(filter, onFault));
    if (test) tests.push(test);
    return new Selection(range, tests);
  }

  /** It looks into records, beyond their times. */
  get isSearch(): boolean {
    return this.tests.length > 0;
  }

  /** A source seeks to a time, but timestamps may go backwards. */
  keepInRange(batch: RecordBatch): void {
    const { earliest, latest } = this;
    if (Number.isFinite(earliest) || Number.isFinite(latest))
      batch.retain((index) => batch.timestamp(index) >= earliest && batch.timestamp(index) < latest);
  }

  keepMatches(batch: RecordBatch, decoders: PayloadDecoders): void {
    for (const test of this.tests) if (batch.count > 0) batch.retain(test(batch, decoders));
  }
}
