import type { ZodType } from 'zod';
import type { FelderaAccess } from '../../../shared/feldera-settings.ts';
import { addressOf, parseHttpUrl } from '../../network/address.ts';
import { credentials } from '../../network/credentials.ts';
import { silence, TransientError } from '../../network/failures.ts';
import { readWhole } from '../../network/http.ts';
import { HttpStreams, type StreamResponse } from '../../network/http-streams.ts';
import { parseReply } from '../../network/json-reply.ts';
import type { Patience } from '../../network/silence-watch.ts';
import { pause, scoped, within } from '../../system/signals.ts';
import { type Answer, CHECK_URL, FelderaError, reasonOf, refusalError, TRANSIENT_STATUSES } from './refusals.ts';

export interface Call {
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** Below /v0. Its segments are already escaped. */
  readonly path: string;
  readonly query?: Readonly<Record<string, string>>;
  readonly body?: string | Buffer;
  /** The hint for a connection that is lost once the request may have arrived. */
  readonly ifLost?: string;
  readonly patience?: Patience;
  /** Its answer has no heartbeats, so the server is asked something else while that is silent. */
  readonly isQuiet?: boolean;
}

/** Longer than the 30 seconds for which the server itself waits for a pipeline, so that its reason is heard. */
const REPLY_TIMEOUT_MILLIS = 60_000;
export const RETRY_PAUSES_MILLIS = [50, 250, 1_000];

/** A server's address and credentials, and the manners of asking it. */
export class Endpoint {
  private readonly access: FelderaAccess;
  private readonly streams = new HttpStreams();

  constructor(access: FelderaAccess) {
    this.access = access;
  }

  private get url(): URL {
    return parseHttpUrl(this.access.url, "The Feldera server's URL");
  }

  /** A whole answer, with any status. It is asked for once. */
  ask(call: Call, signal: AbortSignal): Promise<Answer> {
    return scoped([signal], (open) => {
      const asking = (async () => this.answerIn(await this.open(call, open)))();
      const late = (): Error => silence(addressOf(this.url), REPLY_TIMEOUT_MILLIS);
      return within(asking, { millis: REPLY_TIMEOUT_MILLIS, late }, open);
    });
  }

  /** For a call that is safe to repeat. */
  async askPatiently(call: Call, signal: AbortSignal): Promise<Answer> {
    for (const millis of RETRY_PAUSES_MILLIS) {
      try {
        const answer = await this.ask(call, signal);
        if (!mayPass(answer)) return answer;
      } catch (error) {
        // One that names a step never reached a server, and a wrong address should be told at once.
        if (!(error instanceof TransientError) || error.step) throw error;
      }
      await pause(millis, signal);
    }
    return this.ask(call, signal);
  }

  /** The body of a success, as it comes. The connection lasts until that is left, or `signal` aborts. */
  async stream(call: Call, signal: AbortSignal): Promise<AsyncIterable<Buffer>> {
    const left = new AbortController();
    try {
      const response = await this.open(call, AbortSignal.any([signal, left.signal]));
      if (response.status !== 200) throw this.errorOf(await this.answerIn(response));
      if (response.headers['content-type']?.includes('html')) throw this.stranger();
      return closing(response.body, left);
    } catch (error) {
      left.abort();
      throw error;
    }
  }

  /** Throws unless the answer is a success of that shape. */
  expect<Reply>(answer: Answer, shape: ZodType<Reply>): Reply {
    if (answer.status < 200 || answer.status >= 300) throw this.errorOf(answer);
    const parsed = shape.safeParse(answer.reply);
    // A sign-in page, or the web console, answers 200 to any path.
    if (!parsed.success || /^\s*</.test(answer.body ?? '')) throw this.stranger();
    return parsed.data;
  }

  private open(
    { method, path, query = {}, body, isQuiet, ...manners }: Call,
    signal: AbortSignal,
  ): Promise<StreamResponse> {
    const { url, access } = this;
    const base = `${url.pathname.replace(/(\/v0)?\/*$/, '')}/v0`;
    const probe = isQuiet ? Object.assign(new URL(url), { pathname: `${base}/config` }) : undefined;
    url.pathname = base + path;
    url.search = new URLSearchParams(query).toString();
    const { authorization } = credentials(access, access.secrets?.server);
    const headers = {
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...(authorization && { authorization }),
    };
    const tls = { tls: access.tls, tlsSecrets: access.secrets };
    return this.streams.open({ url, method, headers, body, probe, ...manners, onlyHttp1: true, ...tls }, signal);
  }

  private async answerIn({ status, body }: StreamResponse): Promise<Answer> {
    const bytes = await readWhole(body, this.url);
    const reply = parseReply(bytes);
    return { status, reply, body: reply === undefined ? bytes.toString() : undefined };
  }

  private errorOf(answer: Answer): Error {
    return refusalError(answer, this.url.host, credentials(this.access, this.access.secrets?.server).secrets);
  }

  private stranger(): Error {
    return new FelderaError(`${this.url.host} did not answer as a Feldera server does.`, { hint: CHECK_URL });
  }
}

/** A stopped pipeline answers 503 too, and goes on doing so. */
function mayPass(answer: Answer): boolean {
  return TRANSIENT_STATUSES.includes(answer.status) && reasonOf(answer) !== 'PipelineInteractionNotDeployed';
}

async function* closing(body: AsyncIterable<Buffer>, connection: AbortController): AsyncGenerator<Buffer> {
  try {
    yield* body;
  } finally {
    connection.abort();
  }
}
