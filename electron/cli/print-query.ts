import { RiffleError } from '../../shared/errors.ts';
import { parseStatement } from '../../shared/ksql/parser.ts';
import { printStatement } from '../../shared/ksql/printer.ts';
import { splitStatements } from '../../shared/ksql/script.ts';
import { type Variables, variablesAfter } from '../../shared/ksql/variables.ts';
import { EXIT } from './exit-status.ts';
import { describeError } from './messages.ts';

/** Runs `riffle query --print`, and gives its exit status. */
export function printQuery(text: string): number {
  try {
    let variables: Variables = new Map();
    const statements = splitStatements(text).map((span) => {
      const statement = parseStatement(text, span, variables);
      variables = variablesAfter(statement, variables);
      return printStatement(statement);
    });
    if (statements.length === 0) {
      throw new RiffleError('SYNTAX', 'The text has no statement.', { hint: 'Try: SELECT * FROM orders;' });
    }
    process.stdout.write(`${statements.join('\n\n')}\n`);
    return EXIT.done;
  } catch (error) {
    process.stderr.write(describeError(error, text));
    return EXIT.failed;
  }
}
