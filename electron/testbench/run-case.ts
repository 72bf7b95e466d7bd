import { type ErrorInfo, toErrorInfo } from '../../shared/errors.ts';
import type { RecordProblem } from '../../shared/run.ts';
import { type CaseDraft, type CaseResult, isMatch, wordsOf } from '../../shared/testbench.ts';
import { type BenchRecord, simulate } from '../engine/simulate.ts';
import { compareTopics } from './compare.ts';
import { readDraft } from './drafts.ts';
import { printRecord } from './records.ts';
import type { TestCase } from './test-file.ts';

export type Outcome =
  | { readonly outputs: readonly BenchRecord[]; readonly problems: readonly RecordProblem[] }
  | { readonly error: ErrorInfo };

/** Never rejects. An error's span points into the case's statements. */
export async function runCase(test: TestCase): Promise<Outcome> {
  const inputs = test.inputs.map((input) => ({ ...input, timestamp: input.timestamp ?? 0 }));
  try {
    return await simulate([test.statements], inputs);
  } catch (error) {
    return { error: toErrorInfo(error) };
  }
}

/** The inputs of a misspelt topic would otherwise be dropped without a word. */
function strayInputs({ statements, inputs }: TestCase): string[] {
  // A variable may spell any name.
  if (statements.includes('${')) return [];
  const words = new Set(wordsOf(statements));
  return [...new Set(inputs.map(({ topic }) => topic))]
    .filter((topic) => !words.has(topic.toUpperCase()))
    .map((topic) => `No statement names the topic "${topic}", so its input records were not read.`);
}

export async function checkCase(test: TestCase): Promise<CaseResult> {
  const { expected, expectsRefusal } = test;
  const outcome = await runCase(test);
  if ('error' in outcome) {
    return { kind: 'refused', passed: expectsRefusal && outcome.error.code !== 'INTERNAL', error: outcome.error };
  }
  const topics = compareTopics(expectsRefusal ? [] : expected, outcome.outputs);
  return {
    kind: 'ran',
    passed: !expectsRefusal && topics.every(({ checked, pairs }) => !checked || pairs.every(isMatch)),
    refusalExpected: expectsRefusal,
    topics,
    problems: outcome.problems,
    notices: strayInputs(test),
    actual: outcome.outputs.map(printRecord).join('\n'),
  };
}

export async function checkDrafts(drafts: readonly CaseDraft[]): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  for (const draft of drafts) {
    try {
      results.push(await checkCase(readDraft(draft)));
    } catch (error) {
      results.push({ kind: 'malformed', passed: false, error: toErrorInfo(error) });
    }
  }
  return results;
}
