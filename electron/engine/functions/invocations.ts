import type { Call, FunctionDeclaration, Implementation, Lambda } from '../../../shared/ksql/check/functions.ts';
import { identityOf } from '../../../shared/values/compare.ts';
import { isNull, type Value, ValueError } from '../../../shared/values/value.ts';
import { scalar } from './declare.ts';

type Entries = ReadonlyMap<Value, Value>;
type Entry = readonly [key: Value, value: Value];

/** Makes a map of the entries that `select` gives. */
function mapBuilder(select: (entries: Entry[], ...lambdas: Lambda[]) => Entry[]) {
  return ({ asServer }: Call): Implementation =>
    (map: Entries, ...lambdas: Lambda[]) => {
      const entries = select([...map], ...lambdas);
      const keys = new Set(entries.map(([key]) => identityOf(key)));
      if (keys.size < entries.length) throw new ValueError('Two entries were given the same key');
      if (asServer && entries.some(([, value]) => isNull(value))) throw new ValueError('An entry has a NULL value');
      return new Map(entries);
    };
}

function reduceArray(elements: readonly Value[] | null, initial: Value, step: Lambda): Value {
  return isNull(initial) ? null : (elements ?? []).reduce<Value>((state, element) => step(state, element), initial);
}

function reduceMap(map: Entries | null, initial: Value, step: Lambda): Value {
  return reduceArray(map && [...map], initial, (state, entry) => step(state, ...(entry as Entry)));
}

export const INVOCATION_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar('FILTER', 'Keeps the elements or entries that pass a test.', ['FILTER(ARRAY[1, 5, 9], x => x > 3)', '[5,9]'], {
    '(array ARRAY<T>, test (T) => BOOLEAN) ARRAY<T>': (elements: readonly Value[], test: Lambda) =>
      elements.filter((element) => test(element)),
    '(map MAP<K, V>, test (K, V) => BOOLEAN) MAP<K, V>': {
      bind: mapBuilder((entries, test) => entries.filter((entry) => test(...entry))),
    },
  }),
  scalar(
    'REDUCE',
    'Folds the elements or entries into one value, starting from a state that is not NULL.',
    ['REDUCE(ARRAY[1, 5, 9], 0, (sum, x) => sum + x)', '15'],
    {
      '(array ARRAY<T>, initial S, step (S, T) => S) S': { takesNulls: true, run: reduceArray },
      '(map MAP<K, V>, initial S, step (S, K, V) => S) S': { takesNulls: true, run: reduceMap },
    },
  ),
  scalar(
    'TRANSFORM',
    'Replaces each element, or each key and value, with what a lambda makes of it.',
    ['TRANSFORM(ARRAY[1, 2], x => x * 10)', '[10,20]'],
    {
      '(array ARRAY<T>, element (T) => U) ARRAY<U>': (elements: readonly Value[], change: Lambda) =>
        elements.map((element) => change(element)),
      '(map MAP<K, V>, key (K, V) => L, value (K, V) => W) MAP<L, W>': {
        bind: mapBuilder((entries, key, value) => entries.map((entry) => [key(...entry), value(...entry)])),
      },
    },
  ),
];
