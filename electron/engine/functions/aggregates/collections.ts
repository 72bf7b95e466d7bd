import type {
  Accumulator,
  AggregateOverload,
  AggregateTraits,
  FunctionDeclaration,
  StateMeter,
} from '../../../../shared/ksql/check/functions.ts';
import { type Identity, identityOf, valuesEqual } from '../../../../shared/values/compare.ts';
import type { Value } from '../../../../shared/values/value.ts';
import { aggregate } from '../declare.ts';
import { bytesOf, Holder } from './holder.ts';

class List extends Holder implements Accumulator {
  private readonly values: Value[] = [];

  add(value: Value): void {
    this.values.push(value ?? null);
    this.account(bytesOf(value));
  }

  remove(value: Value): void {
    const index = this.values.findLastIndex((each) => valuesEqual(each, value ?? null));
    if (index >= 0) this.account(-bytesOf(this.values.splice(index, 1)[0]));
  }

  merge(later: this): void {
    for (const value of later.values) this.add(value);
    later.release();
  }

  result(): Value {
    return [...this.values];
  }
}

interface Counted {
  readonly value: Value;
  count: number;
}

type Counts = ReadonlyMap<Identity, Counted>;

/** Enough that the limit on state is met before the most entries that a Map can have. */
const ENTRY_BYTES = 112;

/** How often each distinct value has come, in order of first appearance. */
class Tally extends Holder implements Accumulator {
  private readonly counts = new Map<Identity, Counted>();
  private readonly finish: (counts: Counts) => Value;

  constructor(meter: StateMeter, finish: (counts: Counts) => Value) {
    super(meter);
    this.finish = finish;
  }

  add(value: Value, times = 1): void {
    const identity = identityOf(value);
    const counted = this.counts.get(identity);
    if (counted) {
      counted.count += times;
      return;
    }
    this.counts.set(identity, { value: value ?? null, count: times });
    this.account(ENTRY_BYTES + bytesOf(value));
  }

  remove(value: Value): void {
    const identity = identityOf(value);
    const counted = this.counts.get(identity);
    if (!counted || --counted.count > 0) return;
    this.counts.delete(identity);
    this.account(-ENTRY_BYTES - bytesOf(counted.value));
  }

  merge(later: this): void {
    for (const { value, count } of later.counts.values()) this.add(value, count);
    later.release();
  }

  result(): Value {
    return this.finish(this.counts);
  }
}

function tally(traits: AggregateTraits, finish: (counts: Counts) => Value): AggregateOverload {
  return { bind: () => ({ ...traits, structured: true, create: (meter) => new Tally(meter, finish) }) };
}

function distinctValues(counts: Counts): Value[] {
  return Array.from(counts.values(), ({ value }) => value);
}

/** By key, so that the order of the records does not show. */
function histogram(counts: Counts): Value {
  const entries = Array.from(counts.values(), ({ value, count }) => [value, count] as const);
  return new Map(
    entries.sort(([one], [other]) => (one === null || (other !== null && String(one) < String(other)) ? -1 : 1)),
  );
}

export const COLLECTORS: readonly FunctionDeclaration[] = [
  aggregate(
    'ATTR',
    'Gives the one value that all the rows share, or NULL if any differs or is NULL.',
    ["ATTR('same')", 'same'],
    {
      '(value T) T': tally({ retracts: true }, (counts) => (counts.size === 1 ? distinctValues(counts)[0] : null)),
    },
  ),
  aggregate(
    'COLLECT_LIST',
    'Lists all the values, NULLs included, in the order of the records.',
    ['COLLECT_LIST(n)', '[1,3,null,3,3]'],
    {
      '(value T) ARRAY<T>': {
        bind: () => ({ retracts: true, ordered: true, structured: true, create: (meter) => new List(meter) }),
      },
    },
  ),
  aggregate(
    'COLLECT_SET',
    'Lists the distinct values, NULL included, in the order they first appear.',
    ['COLLECT_SET(n)', '[1,3,null]'],
    {
      '(value T) ARRAY<T>': tally({ ordered: true }, distinctValues),
    },
  ),
  aggregate('COUNT_DISTINCT', 'Counts the distinct values that are not NULL, exactly.', ['COUNT_DISTINCT(n)', '2'], {
    '(value ANY) BIGINT': tally({}, (counts) => counts.size - Number(counts.has(null))),
  }),
  aggregate('HISTOGRAM', 'Counts how often each text occurs, NULL included.', ['HISTOGRAM(s)', '{"a":2,"b":2,"c":1}'], {
    '(text STRING) MAP<STRING, BIGINT>': tally({ retracts: true }, histogram),
  }),
];
