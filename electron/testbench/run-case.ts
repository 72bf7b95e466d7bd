import { type ErrorInfo, toErrorInfo } from '../../shared/errors.ts';
import { splitStatements } from '../../shared/ksql/script.ts';
import type { RecordProblem } from '../../shared/run.ts';
import { type BenchRecord, simulate } from '../engine/simulate.ts';
import type { TestCase } from './test-file.ts';

export type Outcome =
  | { readonly outputs: readonly BenchRecord[]; readonly problems: readonly RecordProblem[] }
  /** Its span points into `scriptOf` the case. */
  | { readonly error: ErrorInfo };

/** The statements as one text, with the `;` that an entry before the last may have left out. */
export function scriptOf({ statements }: TestCase): string {
  return statements
    .map((text, index) => {
      const end = splitStatements(text).at(-1)?.end;
      const isOpen = end !== undefined && text[end - 1] !== ';' && index < statements.length - 1;
      return isOpen ? `${text.slice(0, end)};${text.slice(end)}` : text;
    })
    .join('\n');
}

/** Never rejects. */
export async function runCase(test: TestCase): Promise<Outcome> {
  const inputs = test.inputs.map((input) => ({ ...input, timestamp: input.timestamp ?? 0 }));
  try {
    return await simulate([scriptOf(test)], inputs);
  } catch (error) {
    return { error: toErrorInfo(error) };
  }
}
