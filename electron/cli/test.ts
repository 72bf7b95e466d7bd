import { toErrorInfo } from '../../shared/errors.ts';
import { JsonValue } from '../testbench/json-value.ts';
import { printRecord } from '../testbench/records.ts';
import { type Outcome, runCase } from '../testbench/run-case.ts';
import { caseName, listCases, readCase, readTestFile } from '../testbench/test-file.ts';
import { EXIT } from './exit-status.ts';
import { describeError } from './messages.ts';

/** Runs `riffle test`, and gives its exit status. */
export async function test(path: string): Promise<number> {
  let text = '';
  try {
    text = await readTestFile(path);
    for (const [index, entry] of listCases(JsonValue.parse(text)).entries()) {
      const name = JSON.stringify(caseName(entry, index));
      const outcome = await outcomeOf(entry);
      const answer =
        'error' in outcome
          ? `"error":${JSON.stringify(outcome.error.message)},"code":"${outcome.error.code}"`
          : `"outputs":[${outcome.outputs.map(printRecord).join(',')}]`;
      process.stdout.write(`{"name":${name},${answer}}\n`);
    }
    return EXIT.done;
  } catch (error) {
    process.stderr.write(describeError(error, text));
    return EXIT.failed;
  }
}

async function outcomeOf(entry: JsonValue): Promise<Outcome> {
  try {
    return await runCase(readCase(entry));
  } catch (error) {
    return { error: toErrorInfo(error) };
  }
}
