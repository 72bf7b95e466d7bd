import type { ZodType } from 'zod';
import { RiffleError } from '../../../shared/errors.ts';
import type { KsqlDbAccess } from '../../../shared/ksqldb-settings.ts';
import { addressOf, parseHttpUrl } from '../../network/address.ts';
import { credentials } from '../../network/credentials.ts';
import { silence } from '../../network/failures.ts';
import { readWhole } from '../../network/http.ts';
import {
  HttpStreams,
  STREAM_PATIENCE_MILLIS,
  type StreamRequest,
  type StreamResponse,
} from '../../network/http-streams.ts';
import { parseReply } from '../../network/json-reply.ts';
import type { Patience } from '../../network/silence-watch.ts';
import { scoped, within } from '../../system/signals.ts';
import { type Answer, CHECK_URL, refusalError } from './refusals.ts';

export interface Call extends Pick<StreamRequest, 'onlyHttp1' | 'ifLost'> {
  /** Its segments are already escaped. */
  readonly path: string;
  /** Makes it a POST. */
  readonly json?: object;
  readonly accept?: string;
  readonly waiting?: Patience['waiting'];
}

const KSQL_JSON = 'application/vnd.ksql.v1+json';

/** A server's address and credentials, and the manners of asking it. */
export class Endpoint {
  private readonly access: KsqlDbAccess;
  private readonly streams = new HttpStreams();

  constructor(access: KsqlDbAccess) {
    this.access = access;
  }

  get url(): URL {
    return parseHttpUrl(this.access.url, "The ksqlDB server's URL");
  }

  /** The connection lasts until `signal` aborts. */
  open({ path, json, accept = KSQL_JSON, waiting, ...manners }: Call, signal: AbortSignal): Promise<StreamResponse> {
    const { url, access } = this;
    const base = url.pathname.replace(/\/+$/, '');
    const probe = new URL(url);
    probe.pathname = `${base}/info`;
    url.pathname = base + path;
    const { authorization } = credentials(access, access.secrets?.server);
    const headers = {
      accept,
      ...(json && { 'content-type': 'application/json' }),
      ...(authorization && { authorization }),
    };
    const message = { method: json ? 'POST' : 'GET', headers, body: json && JSON.stringify(json) };
    // A push query sends nothing while it is idle, and a statement may take long.
    const watch = { probe, patience: { millis: STREAM_PATIENCE_MILLIS, waiting } };
    return this.streams.open(
      { url, ...message, ...manners, ...watch, tls: access.tls, tlsSecrets: access.secrets },
      signal,
    );
  }

  /** Any status is returned. */
  async read({ status, body }: StreamResponse): Promise<Answer> {
    const bytes = await readWhole(body, this.url);
    const reply = parseReply(bytes);
    return { status, reply, body: reply === undefined ? bytes.toString() : undefined };
  }

  /** A whole answer, with any status. Without `millis`, it may take as long as the server is alive. */
  ask(call: Call, signal: AbortSignal, millis?: number): Promise<Answer> {
    return scoped([signal], (open) => {
      const asking = (async () => this.read(await this.open(call, open)))();
      return millis ? within(asking, { millis, late: () => silence(addressOf(this.url), millis) }, open) : asking;
    });
  }

  /** Throws unless the answer is a success of that shape. */
  expect<Reply>(answer: Answer, shape: ZodType<Reply>, statement?: string): Reply {
    if (answer.status !== 200) throw this.errorOf(answer, statement);
    const parsed = shape.safeParse(answer.reply);
    if (parsed.success) return parsed.data;
    throw this.stranger();
  }

  stranger(): RiffleError {
    return new RiffleError('KSQLDB', `${this.url.host} did not answer as a ksqlDB server does.`, { hint: CHECK_URL });
  }

  errorOf(answer: Answer, statement?: string): RiffleError {
    return refusalError(
      answer,
      this.url.host,
      credentials(this.access, this.access.secrets?.server).secrets,
      statement,
    );
  }
}
