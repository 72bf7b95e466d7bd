import { toErrorInfo } from '../../shared/errors.ts';
import { counted, groupDigits } from '../../shared/wording.ts';
import type { JsonNode } from '../serdes/json/node.ts';
import { parseJson } from '../testbench/json-input.ts';
import { printRecord } from '../testbench/records.ts';
import { checkCase, type Outcome, runCase } from '../testbench/run-case.ts';
import { caseName, listCases, readCase, readTestFile } from '../testbench/test-file.ts';
import { EXIT } from './exit-status.ts';
import { describeError } from './messages.ts';
import { describeCase, describeResult } from './test-report.ts';

/** Runs `riffle test`, and gives its exit status. */
export async function test(path: string, { json }: { json?: boolean }): Promise<number> {
  let text = '';
  try {
    text = await readTestFile(path);
    const cases = listCases(parseJson(text));
    return json ? await printOutcomes(cases) : await printVerdicts(cases, text);
  } catch (error) {
    process.stderr.write(describeError(error, text));
    return EXIT.failed;
  }
}

async function printOutcomes(cases: readonly JsonNode[]): Promise<number> {
  let status: number = EXIT.done;
  for (const [index, entry] of cases.entries()) {
    let outcome: Outcome;
    try {
      outcome = await runCase(readCase(entry));
    } catch (error) {
      outcome = { error: toErrorInfo(error) };
      status = EXIT.failed;
    }
    process.stdout.write(`{"name":${JSON.stringify(caseName(entry, index))},${outcomeFields(outcome)}}\n`);
  }
  return status;
}

function outcomeFields(outcome: Outcome): string {
  if ('error' in outcome) return `"error":${JSON.stringify(outcome.error.message)},"code":"${outcome.error.code}"`;
  const problems = outcome.problems.map(({ kind, position, cause }) => ({ kind, position, cause }));
  const outputs = `"outputs":[${outcome.outputs.map(printRecord).join(',')}]`;
  return problems.length === 0 ? outputs : `${outputs},"problems":${JSON.stringify(problems)}`;
}

async function printVerdicts(cases: readonly JsonNode[], fileText: string): Promise<number> {
  let failures = 0;
  for (const [index, entry] of cases.entries()) {
    const { passed, details } = await verdictOf(entry, fileText);
    if (!passed) failures++;
    process.stdout.write(describeCase(caseName(entry, index), passed, details));
  }
  const tally = `${groupDigits(cases.length - failures)} passed, ${groupDigits(failures)} failed`;
  process.stdout.write(`\n${counted(cases.length, 'case')}: ${tally}\n`);
  return failures === 0 ? EXIT.done : EXIT.failed;
}

async function verdictOf(entry: JsonNode, fileText: string): Promise<{ passed: boolean; details: string }> {
  try {
    const test = readCase(entry);
    const result = await checkCase(test);
    return { passed: result.passed, details: describeResult(result, test.statements) };
  } catch (error) {
    return { passed: false, details: describeError(error, fileText) };
  }
}
