import { widerNumeric } from '../../../shared/ksql/check/coercion.ts';
import type { Call, FunctionDeclaration, Implementation } from '../../../shared/ksql/check/functions.ts';
import type { SqlType } from '../../../shared/types.ts';
import { comparatorFor } from '../../../shared/values/compare.ts';
import { type Exact, toDouble } from '../../../shared/values/exact.ts';
import { isNull, type Value, ValueError } from '../../../shared/values/value.ts';
import { forTypes, scalar, type Written } from './declare.ts';

function widestType({ types, constants, asServer }: Call): SqlType {
  const known = types.filter((_, index) => constants[index] !== null);
  const kinds = new Set(known.map(({ kind }) => kind));
  if (asServer && kinds.size > 1 && !kinds.has('DOUBLE')) {
    throw new ValueError(`The arguments mix ${[...kinds].join(' and ')}. CAST them to one type`);
  }
  return known.reduce(widerNumeric, known[0] ?? types[0]!);
}

function picker(type: SqlType, direction: 1 | -1): Implementation {
  const compare = comparatorFor(type)!;
  return (...values: Value[]) => {
    let best: Value = null;
    for (const each of values) {
      if (isNull(each)) continue;
      const value = type.kind === 'DOUBLE' ? toDouble(each as Exact) : each;
      if (isNull(best) || compare(value, best) * direction > 0) best = value;
    }
    return best;
  };
}

function overloads(direction: 1 | -1): Record<string, Written> {
  const overload = { takesNulls: true, bind: (_: Call, result: SqlType) => picker(result, direction) };
  return {
    '(first NUMBER, ...others NUMBER) first': { ...overload, returns: widestType },
    ...forTypes(['STRING', 'BYTES', 'DATE', 'TIME', 'TIMESTAMP'], '(first $, ...others $) $', overload),
  };
}

export const EXTREME_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar('GREATEST', 'Gives the largest argument that is not NULL.', ['GREATEST(3, NULL, 7)', '7'], overloads(1)),
  scalar('LEAST', 'Gives the smallest argument that is not NULL.', ["LEAST('pear', 'fig')", 'fig'], overloads(-1)),
];
