import { RiffleError, type Span } from '../../../shared/errors.ts';

export const BAD_REQUEST = 40000;
export const BAD_STATEMENT = 40001;
export const SERVER_ERROR = 50000;

/** An error as ksqlDB reports it. */
export class Refusal extends Error {
  readonly code: number;
  statementText: string | undefined;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }

  get status(): number {
    return Math.floor(this.code / 100);
  }

  toJSON(): object {
    const { code, message, statementText } = this;
    return statementText === undefined
      ? { '@type': 'generic_error', error_code: code, message }
      : { '@type': 'statement_error', error_code: code, message, statementText, entities: [] };
  }
}

export function badStatement(message: string): Refusal {
  return new Refusal(BAD_STATEMENT, message);
}

export function asRefusal(error: unknown): Refusal {
  return error instanceof Refusal ? error : new Refusal(SERVER_ERROR, (error as Error).message);
}

function placed({ code, message, span }: RiffleError, script: string, statement: Span): string {
  // A span outside the statement belongs to an earlier one that this rests on.
  if (!span || span.start < statement.start || span.start > statement.end) return message;
  const before = script.slice(0, span.start);
  const [line, column] = [before.split('\n').length, before.length - before.lastIndexOf('\n')];
  return code === 'SYNTAX'
    ? `line ${line}:${column}: Syntax Error\n${message}`
    : `Line: ${line}, Col: ${column}: ${message}`;
}

/** Does the work of one statement of a script, and turns what it throws into a refusal of that statement. */
export function blaming<Result>(script: string, statement: Span, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const refusal = error instanceof RiffleError ? badStatement(placed(error, script, statement)) : asRefusal(error);
    refusal.statementText = script.slice(statement.start, statement.end);
    throw refusal;
  }
}
