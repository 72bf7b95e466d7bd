import { RiffleError } from '../../../../shared/errors.ts';
import type { KafkaAccess } from '../../../../shared/kafka-settings.ts';
import { ConnectionError, restate, serverSays, TransientError } from '../../../network/failures.ts';
import { type HttpResponse, httpRequest } from '../../../network/http.ts';
import type { OAuthSettings } from './settings.ts';
import type { Token } from './token-cache.ts';

const BEARER_TOKEN = /^[!-~]+$/;
const ASSUMED_LIFETIME_MILLIS = 5 * 60_000;
const CHECK_URL = "Check the token URL against the token_endpoint in the provider's OpenID configuration.";

/** The client credentials grant of RFC 6749. */
export async function fetchOAuthToken(
  oauth: OAuthSettings,
  secret: string,
  access: KafkaAccess,
  signal: AbortSignal,
): Promise<Token> {
  const askedAt = Date.now();
  // The RFC has both parts URL-encoded, and Kafka's own clients send them as they are. Providers differ likewise.
  const pair = [oauth.clientId, secret];
  const spellings = [...new Set([pair.join(':'), pair.map(encodeURIComponent).join(':')])];
  const [asTyped = '', encoded] = spellings.map((spelling) => Buffer.from(spelling).toString('base64'));
  let response = await post(oauth, asTyped, access, signal);
  if (encoded && [400, 401].includes(response.status)) response = await post(oauth, encoded, access, signal);

  const fields = fieldsOf(response.body.toString());
  const { access_token: value, expires_in: seconds } = fields;
  if (response.status !== 200 || typeof value !== 'string' || !BEARER_TOKEN.test(value)) {
    const secrets = [secret, encodeURIComponent(secret), asTyped, encoded ?? ''];
    throw failure(oauth, response.status, serverSays(fields.error_description ?? fields.error, secrets));
  }
  return { value, expiresAt: Number(seconds) > 0 ? askedAt + Number(seconds) * 1000 : expiryOf(value) };
}

async function post(
  { tokenUrl, scope }: OAuthSettings,
  basic: string,
  { tls, proxy, secrets }: KafkaAccess,
  signal: AbortSignal,
): Promise<HttpResponse> {
  const request = {
    url: tokenUrl,
    method: 'POST',
    headers: {
      authorization: `Basic ${basic}`,
      accept: 'application/json',
      'content-type': 'application/x-www-form-urlencoded',
    },
    body: new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) }).toString(),
    // The provider may be a public one, or the company's own under the same CA as the brokers.
    tls: { caFile: tls?.caFile, alsoPublic: true },
    tlsSecrets: { trustStore: secrets?.trustStore },
    proxy,
    proxyPassword: secrets?.proxy,
  };
  try {
    return await httpRequest(request, signal);
  } catch (error) {
    if (!(error instanceof RiffleError)) throw error;
    throw restate(error, { message: `Could not get a token. ${error.message}`, step: 'token' });
  }
}

function failure({ tokenUrl, clientId }: OAuthSettings, status: number, words: string): RiffleError {
  const endpoint = `The token endpoint at ${new URL(tokenUrl).host}`;
  const final = (problem: string, hint: string): RiffleError =>
    new ConnectionError('AUTHENTICATION', `${endpoint} ${problem}.`, { hint, step: 'token' });
  if (status >= 500 || status === 429 || status === 408) {
    const details = { hint: 'Check the identity provider, then try again.', step: 'token' } as const;
    return new TransientError('UNREACHABLE', `${endpoint} failed with status ${status}${words}.`, details);
  }
  if (status >= 300 && status < 400) return final('redirects, and the client secret is not sent on', CHECK_URL);
  if ([400, 401, 403].includes(status)) {
    return final(`refused the client "${clientId}"${words}`, 'Check the client id, the secret and the scope.');
  }
  return final(`answered with status ${status} and no token${words}`, CHECK_URL);
}

/** For a provider that does not say: a JWT does so itself. */
function expiryOf(token: string): number {
  const { exp } = fieldsOf(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
  return typeof exp === 'number' ? exp * 1000 : Date.now() + ASSUMED_LIFETIME_MILLIS;
}

function fieldsOf(json: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(json) };
  } catch {
    return {};
  }
}
