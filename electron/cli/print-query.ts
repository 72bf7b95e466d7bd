import { isUndecided, withoutChoices } from '../../shared/fluent/by-type.ts';
import type { Statement } from '../../shared/ksql/ast.ts';
import { printStatement } from '../../shared/ksql/printer.ts';
import { readStatements } from '../engine/request-statements.ts';
import { EXIT } from './exit-status.ts';
import { describeError } from './messages.ts';
import type { QueryOptions } from './options.ts';

const FOR_TEXT =
  'note: Nothing gives the type of a field here, so the ksql is for a text. For an array, name its connection, or write (t.tags as string[]).\n';

function textOf(statements: readonly Statement[]): string {
  return `${statements.map(printStatement).join('\n\n')}\n`;
}

/** Runs `riffle query --print`, and gives its exit status. */
export async function printQuery(text: string, options: QueryOptions): Promise<number> {
  try {
    const request = { text, language: options.lang, variables: options.variable };
    let { statements } = await readStatements(request);
    if (isUndecided(statements)) statements = await (await import('./print-types.ts')).withTypes(request, options);
    process.stdout.write(textOf(statements));
    if (textOf(withoutChoices(statements)) !== textOf(statements)) process.stderr.write(FOR_TEXT);
    return EXIT.done;
  } catch (error) {
    process.stderr.write(describeError(error, text));
    return EXIT.failed;
  }
}
