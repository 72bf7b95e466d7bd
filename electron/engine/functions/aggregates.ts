import { wrappingBits } from '../../../shared/ksql/check/arithmetic.ts';
import type { Accumulator, AggregateOverload, FunctionDeclaration } from '../../../shared/ksql/check/functions.ts';
import type { SqlType } from '../../../shared/types.ts';
import { type Comparator, comparatorFor } from '../../../shared/values/compare.ts';
import { type Exact, toDouble } from '../../../shared/values/exact.ts';
import { isNull, type Value } from '../../../shared/values/value.ts';
import { ExactSum } from './exact-sum.ts';

class Count implements Accumulator {
  private count = 0;

  add(value: Value): void {
    if (!isNull(value)) this.count++;
  }

  result(): Value {
    return this.count;
  }
}

class DoubleSum implements Accumulator {
  private sum = 0;

  add(value: Value): void {
    if (value !== null) this.sum += value as number;
  }

  result(): Value {
    return this.sum;
  }
}

class Average implements Accumulator {
  private readonly sum: Accumulator;
  private count = 0;

  constructor(sum: Accumulator) {
    this.sum = sum;
  }

  add(value: Value): void {
    if (value === null) return;
    this.sum.add(value);
    this.count++;
  }

  result(): Value {
    return this.count === 0 ? null : toDouble(this.sum.result() as Exact) / this.count;
  }
}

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

  result(): Value {
    return this.best;
  }
}

function sumOf(type: SqlType, bits?: 32 | 64): Accumulator {
  return type.kind === 'DOUBLE' ? new DoubleSum() : new ExactSum(bits);
}

function extreme(name: string, direction: 1 | -1): FunctionDeclaration {
  const bind: AggregateOverload['bind'] = ([type]) => {
    const compare = comparatorFor(type!)!;
    return () => new Extreme(compare, direction);
  };
  const params = ['NUMBER', 'STRING', 'TIMESTAMP', 'DATE', 'TIME', 'BYTES'] as const;
  return { name, kind: 'aggregate', overloads: params.map((param) => ({ params: [param], returns: 'first', bind })) };
}

const count = { returns: 'BIGINT', bind: () => () => new Count() } as const;

export const AGGREGATE_FUNCTIONS: readonly FunctionDeclaration[] = [
  {
    name: 'COUNT',
    kind: 'aggregate',
    overloads: [
      { params: [], ...count },
      { params: ['T'], ...count },
    ],
  },
  {
    name: 'SUM',
    kind: 'aggregate',
    overloads: [
      {
        params: ['NUMBER'],
        returns: 'first',
        bind:
          ([type]) =>
          () =>
            sumOf(type!, wrappingBits(type!)),
      },
    ],
  },
  {
    name: 'AVG',
    kind: 'aggregate',
    overloads: [
      {
        params: ['NUMBER'],
        returns: 'DOUBLE',
        bind:
          ([type]) =>
          () =>
            new Average(sumOf(type!)),
      },
    ],
  },
  extreme('MIN', -1),
  extreme('MAX', 1),
];
