import type { FunctionDeclaration } from '../../../shared/ksql/check/functions.ts';
import { valuesEqual } from '../../../shared/values/compare.ts';
import { isNull, type Value } from '../../../shared/values/value.ts';
import { scalar } from './declare.ts';

const firstPresent = { takesNulls: true, run: (...values: Value[]) => values.find((value) => !isNull(value)) ?? null };

export const NULL_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar(
    'AS_VALUE',
    'Gives its argument, so that a key column can also be copied into the value.',
    ['AS_VALUE(7)', '7'],
    {
      '(key T) T': (value: Value) => value,
    },
  ),
  scalar('COALESCE', 'Gives the first argument that is not NULL.', ['COALESCE(NULL, 2, 3)', '2'], {
    '(first T, ...others T) T': firstPresent,
  }),
  scalar('IFNULL', 'Gives a value, or another in its place if it is NULL.', ["IFNULL(NULL, 'none')", 'none'], {
    '(value T, otherwise T) T': firstPresent,
  }),
  scalar('NULLIF', 'Gives a value, or NULL if it equals another.', ["NULLIF('n/a', 'n/a')", 'NULL'], {
    '(value T, unwanted T) T': {
      takesNulls: true,
      run: (value: Value, unwanted: Value) => (isNull(value) || valuesEqual(value, unwanted) ? null : value),
    },
  }),
];
