import { type ErrorCode, RiffleError } from '../../../shared/errors.ts';
import { ConnectionError, redirection, serverSays, withoutSecrets } from '../../network/failures.ts';
import { failure } from './replies.ts';
import { locate } from './statement-text.ts';

/** All that a server said to one request. */
export interface Answer {
  /** 200 for a failure that comes once the answer has begun. */
  readonly status: number;
  /** The body, parsed, where it is JSON. */
  readonly reply: unknown;
  /** The body, where it is not. */
  readonly body?: string;
}

export const CHECK_URL = 'Check the URL: a ksqlDB server usually listens on port 8088, with no path.';
const SEE_LOG = "See the server's own log.";
const TRY_LATER = 'Try again in a moment.';

/** By ksqlDB's code, or else by HTTP's status. */
const MEANINGS: Readonly<Record<number, readonly [ErrorCode, hint?: string]>> = {
  400: ['INVALID_QUERY'],
  40003: ['LIMIT', 'Stop a push query that is no longer needed.'],
  403: ['FORBIDDEN', "Ask the server's administrator for access."],
  404: ['KSQLDB', CHECK_URL],
  405: ['KSQLDB', CHECK_URL],
  417: ['KSQLDB'],
  421: ['INVALID_SETTINGS', "Connect by the name on the server's certificate."],
  428: ['KSQLDB', 'Use a format that needs no Schema Registry, or have one set up on the server.'],
  429: ['LIMIT', `The server is limiting requests. ${TRY_LATER}`],
  502: ['UNREACHABLE', 'Check that the server behind the proxy is running.'],
  503: ['UNREACHABLE', TRY_LATER],
  50301: ['KSQLDB', `The server is still applying an earlier statement, and has not run this one. ${TRY_LATER}`],
  504: ['UNREACHABLE', `A proxy gave up waiting for the server. ${TRY_LATER}`],
};

export function codeOf({ reply }: Answer): number | undefined {
  return failure.safeParse(reply).data?.error_code ?? undefined;
}

/** The server's own words, without the statement that it repeats at their end. */
function wordsOf({ reply }: Answer, secrets: readonly string[]): string {
  const words = typeof reply === 'string' ? reply : (failure.safeParse(reply).data?.message ?? '');
  return withoutSecrets(words.replace(/\nStatement: .*?(?=\nCaused by: |$)/s, ''), secrets);
}

/** `statement` is the user's text, for the error to point into. */
export function refusalError(answer: Answer, host: string, secrets: readonly string[], statement = ''): RiffleError {
  const { status, body = '' } = answer;
  const server = `The ksqlDB server at ${host}`;
  if (status === 401) {
    const hint = "Check the user name and password, or the token. Confluent Cloud wants a ksqlDB API key, not Kafka's.";
    const message = `${server} wants credentials, or refused these (401).`;
    return new ConnectionError('AUTHENTICATION', message, { hint, step: 'signIn' });
  }
  if (status >= 300 && status < 400) return redirection(server, status);
  const words = wordsOf(answer, secrets);
  const number = words.includes('ksql.max.push.queries') ? 40003 : (codeOf(answer) ?? status * 100);
  const [code, hint] = MEANINGS[number] ?? MEANINGS[Math.floor(number / 100)] ?? ['KSQLDB', SEE_LOG];
  if (!words) {
    if (status === 200) return new RiffleError(code, `${server} reported a failure, but not its cause.`, { hint });
    // A proxy's page of HTML says no more than its status does.
    const said = /^\s*[<{[]/.test(body) ? '' : serverSays(body, secrets);
    const message = `${server} answered ${status}${said}.`;
    return status === 400
      ? new RiffleError('KSQLDB', message, { hint: CHECK_URL })
      : new RiffleError(code, message, { hint });
  }
  const { message = words, span } = (code === 'INVALID_QUERY' && locate(words, statement)) || {};
  return new RiffleError(message.startsWith('Syntax Error') ? 'SYNTAX' : code, message, { hint, span });
}
