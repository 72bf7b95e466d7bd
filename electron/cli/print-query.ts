import { printStatement } from '../../shared/ksql/printer.ts';
import { readStatements } from '../engine/request-statements.ts';
import { EXIT } from './exit-status.ts';
import { describeError } from './messages.ts';
import type { QueryOptions } from './options.ts';

/** Runs `riffle query --print`, and gives its exit status. */
export async function printQuery(text: string, { lang, variable }: QueryOptions): Promise<number> {
  try {
    const { statements } = await readStatements({ text, language: lang, variables: variable });
    process.stdout.write(`${statements.map(printStatement).join('\n\n')}\n`);
    return EXIT.done;
  } catch (error) {
    process.stderr.write(describeError(error, text));
    return EXIT.failed;
  }
}
