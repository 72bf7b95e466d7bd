import type { FunctionDeclaration } from '../../../shared/ksql/check/functions.ts';
import type { Value } from '../../../shared/values/value.ts';
import { scalar } from './declare.ts';

type Entries = ReadonlyMap<Value, Value>;

function entries(map: ReadonlyMap<string, Value>, sorted: boolean): Value {
  return sorted ? [...map].sort(([one], [other]) => (one < other ? -1 : 1)) : [...map];
}

export const MAP_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar(
    'AS_MAP',
    'Pairs keys with values, as far as the shorter array goes.',
    ["AS_MAP(ARRAY['a', 'b'], ARRAY[1, 2])", '{"a":1,"b":2}'],
    {
      '(keys ARRAY<STRING>, values ARRAY<T>) MAP<STRING, T>': (keys: Value[], values: Value[]) =>
        new Map(keys.slice(0, values.length).map((key, index) => [key, values[index]])),
    },
  ),
  scalar(
    'ENTRIES',
    'Lists the entries of a map, sorted by key if asked.',
    ["ENTRIES(MAP('b' := 2, 'a' := 1), true)", '[{"K":"a","V":1},{"K":"b","V":2}]'],
    {
      '(map MAP<STRING, T>, sorted BOOLEAN) ARRAY<STRUCT<K STRING, V T>>': entries,
    },
  ),
  scalar('MAP_KEYS', 'Lists the keys of a map.', ["MAP_KEYS(MAP('a' := 1, 'b' := 2))", '["a","b"]'], {
    '(map MAP<K, V>) ARRAY<K>': (map: Entries) => [...map.keys()],
  }),
  scalar('MAP_VALUES', 'Lists the values of a map.', ["MAP_VALUES(MAP('a' := 1, 'b' := 2))", '[1,2]'], {
    '(map MAP<K, V>) ARRAY<V>': (map: Entries) => [...map.values()],
  }),
  scalar(
    'MAP_UNION',
    "Gives the entries of both maps, with the second's value where they share a key.",
    ["MAP_UNION(MAP('a' := 1), MAP('a' := 2, 'b' := 3))", '{"a":2,"b":3}'],
    {
      '(first MAP<K, V>, second MAP<K, V>) MAP<K, V>': {
        takesNulls: true,
        run: (first: Entries | null, second: Entries | null) =>
          first && second ? new Map([...first, ...second]) : (first ?? second),
      },
    },
  ),
];
