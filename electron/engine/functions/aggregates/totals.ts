import { wrappingBits } from '../../../../shared/ksql/check/arithmetic.ts';
import type {
  Accumulator,
  AggregateOverload,
  AggregateTraits,
  FunctionDeclaration,
} from '../../../../shared/ksql/check/functions.ts';
import type { SqlType } from '../../../../shared/types.ts';
import { type Exact, toDouble } from '../../../../shared/values/exact.ts';
import { isNull, type Value } from '../../../../shared/values/value.ts';
import { elementType } from '../arrays.ts';
import { aggregate } from '../declare.ts';
import { ExactSum } from './exact-sum.ts';

type Total = Required<Accumulator>;

class RowCount implements Total {
  protected count = 0;

  add(_value: Value): void {
    this.count++;
  }

  remove(_value: Value): void {
    this.count--;
  }

  merge(later: this): void {
    this.count += later.count;
  }

  result(): Value {
    return this.count;
  }
}

class ValueCount extends RowCount {
  override add(value: Value): void {
    if (!isNull(value)) this.count++;
  }

  override remove(value: Value): void {
    if (!isNull(value)) this.count--;
  }
}

class DoubleSum implements Total {
  private sum = 0;

  add(value: Value): void {
    if (value !== null) this.sum += value as number;
  }

  remove(value: Value): void {
    if (value !== null) this.sum -= value as number;
  }

  merge(later: this): void {
    this.sum += later.sum;
  }

  result(): Value {
    return this.sum;
  }
}

class Average extends ValueCount {
  private readonly sum: Total;
  private readonly ofNothing: 0 | null;

  constructor(sum: Total, ofNothing: 0 | null) {
    super();
    this.sum = sum;
    this.ofNothing = ofNothing;
  }

  override add(value: Value): void {
    super.add(value);
    this.sum.add(value);
  }

  override remove(value: Value): void {
    super.remove(value);
    this.sum.remove(value);
  }

  override merge(later: this): void {
    super.merge(later);
    this.sum.merge(later.sum);
  }

  override result(): Value {
    return this.count === 0 ? this.ofNothing : toDouble(this.sum.result() as Exact) / this.count;
  }
}

class ElementSum implements Total {
  private readonly sum: Total;

  constructor(sum: Total) {
    this.sum = sum;
  }

  add(elements: Value): void {
    for (const element of (elements ?? []) as Value[]) this.sum.add(element);
  }

  remove(elements: Value): void {
    for (const element of (elements ?? []) as Value[]) this.sum.remove(element);
  }

  merge(later: this): void {
    this.sum.merge(later.sum);
  }

  result(): Value {
    return this.sum.result();
  }
}

function sumOf(type: SqlType, bits?: 32 | 64): Total {
  return type.kind === 'DOUBLE' ? new DoubleSum() : new ExactSum(bits);
}

/** Doubles round at each step. */
function traitsOfSum(type: SqlType): AggregateTraits {
  return { retracts: true, ordered: type.kind === 'DOUBLE' };
}

const sumOfElements: AggregateOverload = {
  returns: elementType,
  bind: (call) => {
    const type = elementType(call);
    return { ...traitsOfSum(type), create: () => new ElementSum(sumOf(type, wrappingBits(type))) };
  },
};

export const TOTALS: readonly FunctionDeclaration[] = [
  aggregate('AVG', 'Gives the mean of the numbers, or NULL if there are none.', ['AVG(n)', '2.5'], {
    '(number NUMBER) DOUBLE': {
      bind: ({ types: [type], asServer }) => ({
        ...traitsOfSum(type!),
        structured: true,
        create: () => new Average(sumOf(type!), asServer ? 0 : null),
      }),
    },
  }),
  aggregate('COUNT', 'Counts the rows, written COUNT(*), or the values that are not NULL.', ['COUNT(n)', '4'], {
    '() BIGINT': { bind: () => ({ retracts: true, create: () => new RowCount() }) },
    '(value ANY) BIGINT': { bind: () => ({ retracts: true, create: () => new ValueCount() }) },
  }),
  aggregate('SUM', 'Adds the numbers up.', ['SUM(n)', '10'], {
    '(number NUMBER) number': {
      bind: ({ types: [type] }) => ({ ...traitsOfSum(type!), create: () => sumOf(type!, wrappingBits(type!)) }),
    },
  }),
  aggregate('SUM_LIST', 'Adds up the elements of all the arrays.', ['SUM_LIST(ARRAY[n, 1])', '15'], {
    '(numbers ARRAY<NUMBER>) NUMBER': sumOfElements,
  }),
];
