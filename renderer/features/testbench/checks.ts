import type { CaseDraft, CaseResult } from '../../../shared/testbench.ts';

/** A result, with the case as it was when it ran. */
export interface Check {
  readonly draft: CaseDraft;
  readonly result: CaseResult;
}

export function checkOf({ id }: CaseDraft, checks: readonly Check[]): Check | undefined {
  return checks.find(({ draft }) => draft.id === id);
}

export function verdictOf(draft: CaseDraft, checks: readonly Check[]): 'Passed' | 'Failed' | 'Changed' | undefined {
  const check = checkOf(draft, checks);
  if (!check) return undefined;
  const fields = ['statements', 'inputs', 'outputs', 'refusal'] as const;
  if (fields.some((field) => draft[field] !== check.draft[field])) return 'Changed';
  return check.result.passed ? 'Passed' : 'Failed';
}
