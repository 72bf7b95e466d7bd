import { LIMITS, type LimitName } from '../../../shared/limits.ts';
import type { SqlType } from '../../../shared/types.ts';
import { pastLimit, type ValueError } from '../../../shared/values/value.ts';

function check(limit: LimitName, subject: string, size: number): void {
  if (size > LIMITS[limit].max) throw pastLimit(limit, subject);
}

/** To be called before the result is built. */
export function checkGrowth(input: string, resultLength: number): void {
  if (resultLength > input.length) check('textGrowth', 'The result', resultLength);
}

export function checkPieces(count: number): void {
  check('splitPieces', 'The result', count);
}

export function checkGenerated(count: number): void {
  check('generatedElements', 'The result', count);
}

export function checkPatternSize(parts: number): void {
  check('patternSize', 'The pattern', parts);
}

export function checkPatternLength(pattern: string): void {
  check('patternLength', 'The pattern', pattern.length);
}

const SIZE_LIMITS: Partial<Record<SqlType['kind'], LimitName>> = {
  STRING: 'computedText',
  BYTES: 'computedText',
  ARRAY: 'computedArray',
};

/** Gives the fault of a result that is too long, for the types that have a length. */
export function sizeCheckFor({ kind }: SqlType): ((result: ArrayLike<unknown>) => ValueError | undefined) | undefined {
  const limit = SIZE_LIMITS[kind];
  if (!limit) return undefined;
  const { max } = LIMITS[limit];
  return ({ length }) => (length > max ? pastLimit(limit) : undefined);
}

/** A text can be too long for V8 or Node to make at all. */
export function asSizeError(error: unknown): unknown {
  const isTooLong =
    error instanceof Error && /^Invalid string length|^Cannot create a string longer/.test(error.message);
  return isTooLong ? pastLimit('computedText') : error;
}
