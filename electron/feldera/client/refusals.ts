import { z } from 'zod';
import { RiffleError } from '../../../shared/errors.ts';
import { ConnectionError, redirection, serverSays, withoutSecrets } from '../../network/failures.ts';

/** All that a server said to one request. */
export interface Answer {
  readonly status: number;
  /** The body, parsed, where it is JSON. */
  readonly reply: unknown;
  /** The body, where it is not. */
  readonly body?: string;
}

export class FelderaError extends RiffleError {
  /** The server's `error_code`, which a proxy's answer lacks. */
  readonly reason?: string;
  readonly status?: number;

  constructor(message: string, details: { reason?: string; status?: number; hint?: string } = {}) {
    super('FELDERA', message, details);
    this.reason = details.reason;
    this.status = details.status;
  }
}

export const CHECK_URL = 'Check the URL: a Feldera server usually listens on port 8080, with no path.';
export const TRANSIENT_STATUSES = [408, 502, 503, 504];
const TOO_LARGE_STATUSES = [413, 414, 431];
const TRY_LATER = 'Try again in a moment.';
const STOP_FIRST = 'Stop the pipeline first.';
const CLEAR_FIRST = "Clear the pipeline's storage first.";

const HINTS = new Map([
  ['DuplicateName', 'Choose another name.'],
  ['UpdateRestrictedToStopped', STOP_FIRST],
  ['EditRestrictedToClearedStorage', CLEAR_FIRST],
  ['StorageStatusImmutableUnlessStopped', STOP_FIRST],
  ['DeleteRestrictedToFullyStopped', STOP_FIRST],
  ['DeleteRestrictedToClearedStorage', CLEAR_FIRST],
  ['IllegalPipelineAction', TRY_LATER],
  ['CannotStartWithCompilationError', 'Correct the program first.'],
  ['CannotStartWhileClearingStorage', TRY_LATER],
  ['InitialImmutableUnlessStopped', 'It has been started already. Pause or resume it instead.'],
  ['PipelineInteractionNotDeployed', 'Start the pipeline first.'],
  ['PipelineInteractionUnreachable', TRY_LATER],
  ['Initializing', TRY_LATER],
  ['ConfigError.UnknownInputStream', "Check the table's name in the program."],
  ['ConfigError.UnknownOutputStream', "Check the view's name in the program."],
  ['AdHocQueryError', 'An ad-hoc query is in the SQL of DataFusion, and reads only materialized tables and views.'],
]);

const failure = z.object({ message: z.string(), error_code: z.string().nullish() });

export function reasonOf({ reply }: Answer): string | undefined {
  return failure.safeParse(reply).data?.error_code ?? undefined;
}

export function refusalError(answer: Answer, host: string, secrets: readonly string[]): RiffleError {
  const { status, reply, body = '' } = answer;
  const server = `The Feldera server at ${host}`;
  if (status >= 300 && status < 400) return redirection(server, status);
  const words = withoutSecrets(failure.safeParse(reply).data?.message ?? '', secrets);
  // A proxy's page of HTML says no more than its status does.
  const message = words || `${server} answered ${status}${/^\s*</.test(body) ? '' : serverSays(body, secrets)}.`;
  const reason = reasonOf(answer);
  if (status === 401) {
    const hint = `${secrets.length > 0 ? 'Check the' : 'Give an'} API key, with the "apikey:" that it starts with.`;
    return new ConnectionError('AUTHENTICATION', message, { hint, step: 'signIn' });
  }
  if (status === 403) {
    const hint = 'Ask for a key with the role "write", which even listening and querying need.';
    return new RiffleError('FORBIDDEN', message, { hint });
  }
  if (reason === 'UnknownPipelineName') {
    return new RiffleError('UNKNOWN_PIPELINE', message, { hint: 'It may have been renamed or deleted.' });
  }
  return new FelderaError(message, { reason, status, hint: reason ? HINTS.get(reason) : hintWithoutReason(status) });
}

function hintWithoutReason(status: number): string {
  if (TRANSIENT_STATUSES.includes(status)) return `Check that the server behind the proxy is running. ${TRY_LATER}`;
  if (TOO_LARGE_STATUSES.includes(status)) return 'The request is too long for the server, or for a proxy before it.';
  return status < 500 ? CHECK_URL : "See the server's own log.";
}
