import { RiffleError } from '../../shared/errors.ts';
import { parseStatement } from '../../shared/ksql/parser.ts';
import { printStatement } from '../../shared/ksql/printer.ts';
import { splitStatements } from '../../shared/ksql/script.ts';
import { EXIT } from './exit-status.ts';
import { describeError } from './messages.ts';

/** Runs `riffle query --print`, and gives its exit status. */
export function printQuery(text: string): number {
  try {
    const statements = splitStatements(text).map((span) => printStatement(parseStatement(text, span)));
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
