import type { Call, FunctionDeclaration, Implementation } from '../../../shared/ksql/check/functions.ts';
import { partsOf } from '../../../shared/ksql/check/lambdas.ts';
import type { SqlType } from '../../../shared/types.ts';
import { type Identity, identityOf, sortOrder, valuesEqual } from '../../../shared/values/compare.ts';
import { valueText } from '../../../shared/values/text.ts';
import { isNull, type Value, ValueError } from '../../../shared/values/value.ts';
import { scalar } from './declare.ts';
import { series } from './generators.ts';

type Elements = readonly Value[];

/** Of a call's first argument. */
export function elementType({ types }: Call): SqlType {
  return partsOf(types[0]!)[0]!;
}

/** Keeps the first of each. */
function distinct(elements: Elements): Value[] {
  const seen = new Set<Identity>();
  return elements.filter((element) => seen.size < seen.add(identityOf(element)).size);
}

function selecting(shared: boolean): Implementation {
  return (elements: Elements, others: Elements) => {
    const members = new Set(others.map(identityOf));
    return distinct(elements).filter((element) => members.has(identityOf(element)) === shared);
  };
}

function extreme(direction: 1 | -1) {
  return (call: Call): Implementation => {
    const compare = sortOrder(elementType(call));
    return (elements: Elements) =>
      elements.reduce<Value>(
        (best, each) => (!isNull(each) && (best === null || compare(each, best) * direction > 0) ? each : best),
        null,
      );
  };
}

function sorting(call: Call): Implementation {
  const compare = sortOrder(elementType(call));
  return (elements: Elements, order = 'ASC') => {
    if (!/^(ASC|DESC)(ENDING)?$/i.test(order)) throw new ValueError("The order must be 'ASC' or 'DESC'");
    const direction = /^A/i.test(order) ? 1 : -1;
    const present = elements.filter((element) => !isNull(element));
    return present.sort((one, other) => compare(one, other) * direction).concat(elements.filter(isNull));
  };
}

function joining(call: Call): Implementation {
  const type = elementType(call);
  return (elements: Elements | null, separator: string | null = ',') =>
    elements?.map((element) => valueText(element, type)).join(separator ?? '') ?? null;
}

function slice(elements: Elements | null, from: number | null, to: number | null): Value {
  if (elements === null) return null;
  const [start, end] = [(from ?? 1) - 1, to ?? elements.length];
  return start < 0 || start > end || end > elements.length ? null : elements.slice(start, end);
}

const OF_TWO = '(first ARRAY<T>, second ARRAY<T>) ARRAY<T>';

export const ARRAY_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar(
    'ARRAY_CONCAT',
    'Puts one array after another; a NULL array counts as empty unless both are.',
    ['ARRAY_CONCAT(ARRAY[1, 2], ARRAY[2])', '[1,2,2]'],
    {
      [OF_TWO]: {
        takesNulls: true,
        run: (first: Elements | null, second: Elements | null) =>
          first && second ? first.concat(second) : (first ?? second),
      },
    },
  ),
  scalar(
    'ARRAY_CONTAINS',
    'Tells whether an array holds a value; a NULL array holds none.',
    ['ARRAY_CONTAINS(ARRAY[1, 2], 2)', 'true'],
    {
      '(array ARRAY<T>, value T) BOOLEAN': {
        takesNulls: true,
        run: (elements: Elements | null, value: Value) =>
          elements?.some((each) => valuesEqual(each, value ?? null)) ?? false,
      },
    },
  ),
  scalar('ARRAY_DISTINCT', 'Keeps the first of each element.', ['ARRAY_DISTINCT(ARRAY[2, 1, 2])', '[2,1]'], {
    '(array ARRAY<T>) ARRAY<T>': distinct,
  }),
  scalar(
    'ARRAY_EXCEPT',
    'Gives the distinct elements of the first array that the second lacks.',
    ['ARRAY_EXCEPT(ARRAY[1, 2, 1], ARRAY[2])', '[1]'],
    {
      [OF_TWO]: selecting(false),
    },
  ),
  scalar(
    'ARRAY_INTERSECT',
    'Gives the distinct elements that both arrays hold.',
    ['ARRAY_INTERSECT(ARRAY[1, 2], ARRAY[2, 3])', '[2]'],
    {
      [OF_TWO]: selecting(true),
    },
  ),
  scalar(
    'ARRAY_JOIN',
    'Writes the elements as one text, with commas or another separator between them.',
    ["ARRAY_JOIN(ARRAY[1, 2], '-')", '1-2'],
    {
      '(array ARRAY<T>, separator? STRING) STRING': { takesNulls: true, bind: joining },
    },
  ),
  scalar('ARRAY_LENGTH', 'Counts the elements of an array.', ['ARRAY_LENGTH(ARRAY[4, 5])', '2'], {
    '(array ARRAY<T>) INT': (elements: Elements) => elements.length,
  }),
  scalar('ARRAY_MAX', 'Finds the greatest element that is not NULL.', ['ARRAY_MAX(ARRAY[3, NULL, 7])', '7'], {
    '(array ARRAY<ORDERED>) ORDERED': { bind: extreme(1) },
  }),
  scalar('ARRAY_MIN', 'Finds the least element that is not NULL.', ['ARRAY_MIN(ARRAY[3, NULL, 7])', '3'], {
    '(array ARRAY<ORDERED>) ORDERED': { bind: extreme(-1) },
  }),
  scalar(
    'ARRAY_REMOVE',
    'Leaves out every element that equals a value, which may be NULL.',
    ['ARRAY_REMOVE(ARRAY[1, 2, 1], 1)', '[2]'],
    {
      '(array ARRAY<T>, value T) ARRAY<T>': {
        takesNulls: true,
        run: (elements: Elements | null, value: Value) =>
          elements?.filter((each) => !valuesEqual(each, value ?? null)) ?? null,
      },
    },
  ),
  scalar(
    'ARRAY_SORT',
    "Sorts an array, 'ASC' (the default) or 'DESC', with NULLs last.",
    ["ARRAY_SORT(ARRAY[1, NULL, 3], 'DESC')", '[3,1,null]'],
    {
      '(array ARRAY<ORDERED>, order? STRING) ARRAY<ORDERED>': { bind: sorting },
    },
  ),
  scalar(
    'ARRAY_UNION',
    'Gives the distinct elements that either array holds.',
    ['ARRAY_UNION(ARRAY[1, 2], ARRAY[2, 3])', '[1,2,3]'],
    {
      [OF_TWO]: (first: Elements, second: Elements) => distinct(first.concat(second)),
    },
  ),
  scalar(
    'GENERATE_SERIES',
    'Counts from one number to another, both included, by one or by a given step.',
    ['GENERATE_SERIES(1, 7, 3)', '[1,4,7]'],
    {
      '(from INT, to INT, step? INT) ARRAY<INT>': series,
      '(from BIGINT, to BIGINT, step? INT) ARRAY<BIGINT>': series,
    },
  ),
  scalar(
    'SLICE',
    'Takes the elements between two positions, counted from 1 and both included; NULL if the array lacks either.',
    ['SLICE(ARRAY[4, 5, 6], 2, 3)', '[5,6]'],
    {
      '(array ARRAY<T>, from INT, to INT) ARRAY<T>': { takesNulls: true, run: slice },
    },
  ),
];
