import type { FunctionDeclaration, ScalarOverload } from '../../../shared/ksql/check/functions.ts';
import { isNull, type Value } from '../../../shared/values/value.ts';

function scalar(name: string, ...overloads: ScalarOverload[]): FunctionDeclaration {
  return { name, kind: 'scalar', overloads };
}

function firstPresent(...values: Value[]): Value {
  return values.find((value) => !isNull(value)) ?? null;
}

export const SCALAR_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar('COALESCE', { params: ['T'], variadic: true, returns: 'first', takesNulls: true, run: firstPresent }),
  scalar('IFNULL', { params: ['T', 'T'], returns: 'first', takesNulls: true, run: firstPresent }),
  scalar('CONCAT', {
    params: ['STRING'],
    variadic: true,
    returns: 'STRING',
    takesNulls: true,
    run: (...texts: (string | null)[]) => texts.join(''),
  }),
  scalar('LCASE', { params: ['STRING'], returns: 'STRING', run: (text: string) => text.toLowerCase() }),
  scalar('UCASE', { params: ['STRING'], returns: 'STRING', run: (text: string) => text.toUpperCase() }),
  scalar('LEN', { params: ['STRING'], returns: 'INT', run: (text: string) => text.length }),
];
