import { RiffleError } from '../../../../shared/errors.ts';
import type { KafkaAccess, SaslSettings } from '../../../../shared/kafka-settings.ts';
import { ConnectionError, TransientError } from '../../../network/failures.ts';
import type { Dialogue, Mechanism } from './mechanism.ts';
import { passwordMechanism } from './password.ts';
import { TokenCache } from './token-cache.ts';

/** Makes a mechanism ready for one more socket, fetching a token if it needs one. */
export type Credentials = (signal: AbortSignal) => Promise<Mechanism>;

const known = new WeakMap<KafkaAccess, Credentials>();

/** All the clients that are opened with one `access` share its token, as providers limit and charge for new ones. */
export function credentialsOf(access: KafkaAccess): Credentials | undefined {
  if (access.sasl && !known.has(access)) known.set(access, createCredentials(access.sasl, access));
  return known.get(access);
}

function createCredentials(sasl: SaslSettings, access: KafkaAccess): Credentials {
  const secret = (name: string, step: 'token' | 'signIn'): string => {
    if (access.secrets?.sasl) return access.secrets.sasl;
    const hint = "Enter it in the connection's settings.";
    throw new ConnectionError('AUTHENTICATION', `The connection has no ${name}.`, { hint, step });
  };
  switch (sasl.mechanism) {
    case 'OAUTHBEARER': {
      const tokens = new TokenCache(async (signal) =>
        (await import('./oauth-token.ts')).fetchOAuthToken(sasl, secret('client secret', 'token'), access, signal),
      );
      const hint = 'Check the scope and the extensions, and that the cluster trusts this identity provider.';
      return bearer(tokens, hint, sasl.extensions);
    }
    case 'AWS_MSK_IAM': {
      const tokens = new TokenCache(async (signal) => (await import('./msk-token.ts')).signMskToken(sasl, signal));
      return bearer(tokens, 'Check the region, and that the IAM policy allows kafka-cluster:Connect.');
    }
    default:
      return async () => passwordMechanism(sasl.mechanism, sasl.username, secret('password', 'signIn'));
  }
}

/** RFC 7628. */
function bearer(tokens: TokenCache, hint: string, extensions: Record<string, string> = {}): Credentials {
  let lastAccepted: string | undefined;
  return async (signal) => {
    const token = await tokens.get(signal);
    const fields = [`auth=Bearer ${token}`, ...Object.entries(extensions).map((pair) => pair.join('='))];

    async function converse({ say, refusal }: Dialogue): Promise<void> {
      try {
        // A bad token is answered with a challenge, and with no error code.
        const challenge = await say(['n,,', ...fields, '', ''].join('\x01'));
        if (challenge) throw refusal(/"status"\s*:\s*"([^"]*)/.exec(challenge)?.[1] ?? challenge);
        lastAccepted = token;
      } catch (error) {
        if (!(error instanceof RiffleError) || error.code !== 'AUTHENTICATION') throw error;
        tokens.forget(token);
        // One that used to work has been revoked or has ended early, and a new one may well do.
        if (token !== lastAccepted) throw error;
        throw new TransientError(error.code, error.message, { hint, step: 'signIn' });
      }
    }
    return { name: 'OAUTHBEARER', offering: 'the token', hint, secrets: [token], converse };
  };
}
