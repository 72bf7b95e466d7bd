import type {
  Accumulator,
  AggregateOverload,
  Call,
  FunctionDeclaration,
  StateMeter,
} from '../../../../shared/ksql/check/functions.ts';
import type { SqlType } from '../../../../shared/types.ts';
import { type Comparator, sortOrder } from '../../../../shared/values/compare.ts';
import { isNull, type Value, ValueError } from '../../../../shared/values/value.ts';
import { ChunkedList } from '../../chunked-list.ts';
import { aggregate, forTypes } from '../declare.ts';
import { bytesOf, Holder } from './holder.ts';

class Extreme implements Accumulator {
  private readonly compare: Comparator;
  private readonly direction: 1 | -1;
  private best: Value = null;

  constructor(compare: Comparator, direction: 1 | -1) {
    this.compare = compare;
    this.direction = direction;
  }

  add(value: Value): void {
    if (value !== null && (this.best === null || this.compare(value, this.best) * this.direction > 0))
      this.best = value;
  }

  merge(later: this): void {
    this.add(later.best);
  }

  result(): Value {
    return this.best;
  }
}

interface Ranked {
  readonly rank: Value;
  readonly value: Value;
}

/** Which values a Best keeps, and what it makes of them. */
interface Contest {
  readonly size: number;
  /** Gives NULL for a value that takes no part. */
  readonly rankOf: (value: Value) => Value;
  /** Positive where the first rank is the better. */
  readonly compare: Comparator;
  readonly distinct?: boolean;
  /** Is given the best first. */
  readonly finish?: (values: Value[]) => Value;
}

const RANKED_BYTES = 48;

/** The best few values. Of two that tie, the earlier comes first. */
class Best extends Holder implements Accumulator {
  private readonly contest: Contest;
  private readonly kept = new ChunkedList<Ranked>();

  constructor(meter: StateMeter, contest: Contest) {
    super(meter);
    this.contest = contest;
  }

  add(value: Value): void {
    const rank = this.contest.rankOf(value);
    if (!isNull(rank)) this.enter(rank, value ?? null);
  }

  merge(later: this): void {
    for (const { rank, value } of later.kept.slice()) this.enter(rank, value);
    later.release();
  }

  result(): Value {
    const values = this.kept.slice().map(({ value }) => value);
    return this.contest.finish ? this.contest.finish(values) : values;
  }

  private enter(rank: Value, value: Value): void {
    const { size, compare, distinct } = this.contest;
    const { kept } = this;
    const place = kept.firstPassing((other) => compare(rank, other.rank) > 0);
    if (place === size || (distinct && place > 0 && compare(rank, kept.at(place - 1).rank) === 0)) return;
    kept.insert(place, { rank, value });
    this.account(bytesOf(value) + (kept.length > size ? -bytesOf(kept.remove(size).value) : RANKED_BYTES));
  }
}

function sizeOf(count: Value): number {
  if ((count as number) < 1) throw new ValueError('The count must be 1 or more');
  return count as number;
}

function extreme(direction: 1 | -1): Record<string, AggregateOverload> {
  return forTypes<AggregateOverload>(['NUMBER', 'STRING', 'TIMESTAMP', 'DATE', 'TIME', 'BYTES'], '(value $) value', {
    bind: ({ types }) => {
      const compare = sortOrder(types[0]!);
      return { create: () => new Extreme(compare, direction) };
    },
  });
}

function top(distinct: boolean): AggregateOverload['bind'] {
  return ({ types, constants }) => {
    const hasOthers = types.length > 2;
    const rankOf = (value: Value): Value => (hasOthers ? (value as Value[])[0] : value);
    const contest = { size: sizeOf(constants.at(-1)), rankOf, compare: sortOrder(types[0]!), distinct };
    return { structured: true, ordered: hasOthers, create: (meter) => new Best(meter, contest) };
  };
}

function topRows({ types }: Call): SqlType {
  const fields = types
    .slice(0, -1)
    .map((type, index) => ({ name: index === 0 ? 'sort_col' : `col${index - 1}`, type }));
  return { kind: 'ARRAY', element: { kind: 'STRUCT', fields } };
}

/** Ranks values by their arrival, counted across all groups so that sessions can merge. */
function byOffset(direction: 1 | -1): Record<string, AggregateOverload> {
  const overload = (many: boolean): AggregateOverload => ({
    bind: ({ constants }) => {
      const ignoresNulls = constants[many ? 2 : 1] ?? true;
      let arrivals = 0;
      const contest: Contest = {
        size: many ? sizeOf(constants[1]) : 1,
        rankOf: (value) => (ignoresNulls && isNull(value) ? null : arrivals++),
        compare: (one, other) => ((one as number) - (other as number)) * direction,
        finish: (values) => (many ? (direction > 0 ? values.reverse() : values) : (values[0] ?? null)),
      };
      return { ordered: true, structured: true, create: (meter) => new Best(meter, contest) };
    },
  });
  return {
    '(value T, const ignoreNulls? BOOLEAN) T': overload(false),
    '(value T, const count INT, const ignoreNulls? BOOLEAN) ARRAY<T>': overload(true),
  };
}

const TOP_VALUES = '(value ORDERED, const count INT) ARRAY<ORDERED>';

export const SELECTIONS: readonly FunctionDeclaration[] = [
  aggregate(
    'EARLIEST_BY_OFFSET',
    'Gives the first value, or the first few; NULLs are passed over unless ignoreNulls is false.',
    ['EARLIEST_BY_OFFSET(s, 2)', '["a","b"]'],
    byOffset(-1),
  ),
  aggregate(
    'LATEST_BY_OFFSET',
    'Gives the last value, or the last few; NULLs are passed over unless ignoreNulls is false.',
    ['LATEST_BY_OFFSET(s)', 'b'],
    byOffset(1),
  ),
  aggregate('MAX', 'Finds the greatest value.', ['MAX(n)', '3'], extreme(1)),
  aggregate('MIN', 'Finds the least value.', ['MIN(n)', '1'], extreme(-1)),
  aggregate(
    'TOPK',
    'Lists the greatest values, or with further columns the rows that have them, as sort_col, col0 and so on.',
    ['TOPK(n, 2)', '[3,3]'],
    {
      [TOP_VALUES]: { bind: top(false) },
      '(value ORDERED, column ANY, ...columns ANY, const count INT) ARRAY<STRUCT>': {
        returns: topRows,
        bind: top(false),
      },
    },
  ),
  aggregate('TOPKDISTINCT', 'Lists the greatest distinct values.', ['TOPKDISTINCT(n, 2)', '[3,1]'], {
    [TOP_VALUES]: { bind: top(true) },
  }),
];
