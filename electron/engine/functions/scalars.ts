import type { FunctionDeclaration } from '../../../shared/ksql/check/functions.ts';
import { scalar } from './declare.ts';

const TEXT_FUNCTIONS = [
  scalar('CONCAT', 'Joins texts, leaving out NULLs.', ["CONCAT('a', NULL, 'b')", 'ab'], {
    '(first STRING, ...others STRING) STRING': {
      takesNulls: true,
      run: (...texts: (string | null)[]) => texts.join(''),
    },
  }),
  scalar('LCASE', 'Turns text into lower case.', ["LCASE('Riffle')", 'riffle'], {
    '(text STRING) STRING': (text: string) => text.toLowerCase(),
  }),
  scalar('UCASE', 'Turns text into upper case.', ["UCASE('Riffle')", 'RIFFLE'], {
    '(text STRING) STRING': (text: string) => text.toUpperCase(),
  }),
  scalar('LEN', 'Counts the characters of a text.', ["LEN('Riffle')", '6'], {
    '(text STRING) INT': (text: string) => text.length,
  }),
];

/** The functions on single values, by the heading that they are listed under. */
export const SCALAR_FAMILIES: Readonly<Record<string, readonly FunctionDeclaration[]>> = {
  Text: TEXT_FUNCTIONS,
};
