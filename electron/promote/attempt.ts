import { RiffleError } from '../../shared/errors.ts';

/** Nothing, where the parser or the checker refuses. */
export function unlessRefused<Value>(check: () => Value): Value | undefined {
  try {
    return check();
  } catch (error) {
    if (error instanceof RiffleError) return undefined;
    throw error;
  }
}
