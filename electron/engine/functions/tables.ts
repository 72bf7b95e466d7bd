import type { FunctionDeclaration } from '../../../shared/ksql/check/functions.ts';
import type { Value } from '../../../shared/values/value.ts';
import { tableFunction } from './declare.ts';
import { cube } from './generators.ts';

export const TABLE_FUNCTIONS: readonly FunctionDeclaration[] = [
  tableFunction('EXPLODE', 'Makes a row for each element of an array.', ['EXPLODE(ARRAY[1, 2])', '1; 2'], {
    '(array ARRAY<T>) T': (elements: readonly Value[]) => elements,
  }),
  tableFunction(
    'CUBE_EXPLODE',
    'Makes a row for each way of replacing some elements of an array with NULL.',
    ['CUBE_EXPLODE(ARRAY[1, 2])', '[null,null]; [null,2]; [1,null]; [1,2]'],
    {
      '(array ARRAY<T>) ARRAY<T>': cube,
    },
  ),
];
