import type { Implementation, ScalarOverload } from '../../../shared/ksql/check/functions.ts';

/**
 * Tries the literal arguments by position, so that a bad pattern or name refuses the query at once.
 * A ksqlDB server finds the fault anew in every record.
 */
export function checkingLiterals(
  checks: Readonly<Record<number, (text: string) => unknown>>,
  run: Implementation,
): ScalarOverload {
  return {
    bind({ constants, asServer }) {
      for (const [index, constant] of constants.entries()) {
        if (!asServer && typeof constant === 'string') checks[index]?.(constant);
      }
      return run;
    },
  };
}
