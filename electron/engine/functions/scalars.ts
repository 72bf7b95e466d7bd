import type { FunctionDeclaration } from '../../../shared/ksql/check/functions.ts';
import { BYTES_FUNCTIONS } from './bytes.ts';
import { EXTREME_FUNCTIONS } from './extremes.ts';
import { JSON_FUNCTIONS } from './json.ts';
import { MASK_FUNCTIONS } from './masks.ts';
import { NUMBER_FUNCTIONS } from './numbers.ts';
import { REGEX_FUNCTIONS } from './regex.ts';
import { ROUNDING_FUNCTIONS } from './rounding.ts';
import { TEXT_FUNCTIONS } from './text.ts';
import { TIME_FUNCTIONS } from './times.ts';
import { URL_FUNCTIONS } from './urls.ts';

/** The functions on single values, by the heading that they are listed under. */
export const SCALAR_FAMILIES: Readonly<Record<string, readonly FunctionDeclaration[]>> = {
  Numbers: [...NUMBER_FUNCTIONS, ...ROUNDING_FUNCTIONS, ...EXTREME_FUNCTIONS],
  Text: [...TEXT_FUNCTIONS, ...MASK_FUNCTIONS],
  'Regular expressions': REGEX_FUNCTIONS,
  'Bytes and encodings': BYTES_FUNCTIONS,
  JSON: JSON_FUNCTIONS,
  'Dates and times': TIME_FUNCTIONS,
  URLs: URL_FUNCTIONS,
};
