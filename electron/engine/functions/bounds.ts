import { LIMITS, type LimitName, limitError } from '../../../shared/limits.ts';
import { ValueError } from '../../../shared/values/value.ts';

function check(limit: LimitName, subject: string, size: number): void {
  if (size > LIMITS[limit].max) throw new ValueError(limitError(limit, subject).message.replace(/\.$/, ''));
}

/** To be called before the result is built. */
export function checkGrowth(input: string, resultLength: number): void {
  if (resultLength > input.length) check('textGrowth', 'The result', resultLength);
}

export function checkPieces(count: number): void {
  check('splitPieces', 'The result', count);
}

export function checkPatternLength(pattern: string): void {
  check('patternLength', 'The pattern', pattern.length);
}
