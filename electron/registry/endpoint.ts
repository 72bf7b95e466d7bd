import type { ZodType } from 'zod';
import { RiffleError } from '../../shared/errors.ts';
import type { KafkaAccess, RegistrySettings } from '../../shared/kafka-settings.ts';
import { splitUrl } from '../../shared/url-credentials.ts';
import { Silence, TransientError } from '../network/failures.ts';
import type { HttpResponse } from '../network/http.ts';
import { pause } from '../system/signals.ts';
import { parseServers, type Server } from './servers.ts';

export interface RegistryRequest<Reply> {
  /** Its segments are already escaped. */
  readonly path: string;
  readonly query?: Readonly<Record<string, string>>;
  readonly reply: ZodType<Reply>;
  /** Completes "has no …". Without it, a 404 means that the server is no registry. */
  readonly sought?: string;
  /** Older servers lack this call, and so have nothing of its kind. */
  readonly isRecent?: boolean;
}

const ACCEPT = 'application/vnd.schemaregistry.v1+json, application/json';
const PASSING_STATUSES = [408, 500, 502, 503, 504];
const RETRY_DELAYS_MILLIS = [100, 300];
const DEFAULT_THROTTLE_MILLIS = 1000;
/** In all, for one request. */
const MAX_THROTTLE_MILLIS = 20_000;
const MIN_THROTTLE_MILLIS = 200;

function throttleMillis({ headers }: HttpResponse): number {
  const text = String(headers['retry-after'] ?? headers['x-ratelimit-reset']);
  const millis = /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return Number.isNaN(millis) ? DEFAULT_THROTTLE_MILLIS : Math.max(millis, MIN_THROTTLE_MILLIS);
}

/** One that names a step never reached a server, and a wrong address should be told at once. */
function isDrop(error: unknown): boolean {
  const cause = error instanceof RiffleError ? error.cause : undefined;
  return cause instanceof TransientError && !(cause instanceof Silence) && !cause.step;
}

const http = () => import('../network/http.ts');

/** A registry's addresses and credentials, and the manners of asking it. */
export class Endpoint {
  readonly url: string;
  heardAt = 0;
  /** How many requests have yet to be answered or to fail. */
  underWay = 0;
  private readonly settings: RegistrySettings;
  private readonly access: KafkaAccess;
  /** Of several servers, the one that answered last. */
  private preferred = 0;
  private quietUntil = 0;

  constructor(settings: RegistrySettings, access: KafkaAccess) {
    this.settings = settings;
    this.access = access;
    this.url = splitUrl(settings.url).url;
  }

  async get<Reply>(request: RegistryRequest<Reply>, signal: AbortSignal): Promise<Reply> {
    await http();
    this.underWay++;
    const response = await this.persist(request, signal).finally(() => this.underWay--);
    const { readReply } = await import('./replies.ts');
    const secrets = parseServers(this.settings, this.access.secrets?.registry).flatMap((server) => server.secrets);
    return readReply(response, request.reply, { ...request, url: this.url, secrets });
  }

  private async persist(request: RegistryRequest<unknown>, signal: AbortSignal): Promise<HttpResponse> {
    const delays = [...RETRY_DELAYS_MILLIS];
    const giveUpAt = performance.now() + MAX_THROTTLE_MILLIS;
    for (;;) {
      // A rate limit is the whole registry's, so every request keeps to it.
      if (this.quietUntil > performance.now()) await pause(this.quietUntil - performance.now(), signal);
      const response = await this.sendToAny(request, signal).catch((error: unknown) => {
        if (delays.length === 0 || !isDrop(error)) throw error;
      });
      if (!response) {
        await pause(delays.shift() ?? 0, signal);
        continue;
      }
      const now = performance.now();
      if (response.status === 429) {
        const until = now + throttleMillis(response);
        if (until > giveUpAt) return response;
        this.quietUntil = Math.max(this.quietUntil, until);
      }
      const isPassing = PASSING_STATUSES.includes(response.status);
      if (!isPassing) this.heardAt = Math.max(now, this.quietUntil);
      if (response.status === 429) continue;
      const delay = isPassing ? delays.shift() : undefined;
      if (delay === undefined) return response;
      await pause(delay, signal);
    }
  }

  private async sendToAny(request: RegistryRequest<unknown>, signal: AbortSignal): Promise<HttpResponse> {
    const servers = [...parseServers(this.settings, this.access.secrets?.registry).entries()];
    let failure: unknown;
    for (const [index, server] of [...servers.slice(this.preferred), ...servers.slice(0, this.preferred)]) {
      try {
        const response = await this.send(server, request, signal);
        this.preferred = index;
        return response;
      } catch (error) {
        signal.throwIfAborted();
        failure ??= error;
      }
    }
    if (!(failure instanceof RiffleError)) throw failure;
    const hint = failure.code === 'UNREACHABLE' ? "Check the registry's URL, and that it is running." : failure.hint;
    const message = `Could not reach the Schema Registry at ${this.url}. ${failure.message}`;
    throw new RiffleError(failure.code, message, { hint, cause: failure });
  }

  private async send(
    { base, authorization }: Server,
    { path, query }: RegistryRequest<unknown>,
    signal: AbortSignal,
  ): Promise<HttpResponse> {
    const { httpRequest } = await http();
    const { proxy, secrets } = this.access;
    const url = new URL(base + path);
    url.search = new URLSearchParams(query).toString();
    const request = {
      url,
      method: 'GET',
      headers: { accept: ACCEPT, ...(authorization && { authorization }) },
      tls: this.settings.tls,
      tlsSecrets: { key: secrets?.registryKey, trustStore: secrets?.registryTrustStore },
      proxy,
      proxyPassword: secrets?.proxy,
    };
    return httpRequest(request, signal);
  }
}
