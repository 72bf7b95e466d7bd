import { generateAuthToken, generateAuthTokenFromProfile, generateAuthTokenFromRole } from 'aws-msk-iam-sasl-signer-js';
import { ConnectionError, serverSays, TransientError } from '../../../network/failures.ts';
import { within } from '../../../system/signals.ts';
import type { MskSettings } from './settings.ts';
import type { Token } from './token-cache.ts';

const TIMEOUT_MILLIS = 30_000;
const NETWORK_FAILURE = /ENOTFOUND|EAI_AGAIN|ECONN|ETIMEDOUT|ENETUNREACH|EHOSTUNREACH/;
const HINT = 'Sign in to AWS as for its command line, such as with `aws sso login`, and check the profile or the role.';

/** A request signed with the credentials that AWS's own tools would find. The secret key stays on this computer. */
export async function signMskToken(settings: MskSettings, signal: AbortSignal): Promise<Token> {
  const signing = sign(settings).catch((error: Error) => {
    const message = `Could not get AWS credentials${serverSays(error.message, [])}.`;
    const Failure = NETWORK_FAILURE.test(error.message) ? TransientError : ConnectionError;
    throw new Failure('AUTHENTICATION', message, { hint: HINT, step: 'token' });
  });
  const late = (): Error => {
    const message = `No AWS credentials came within ${TIMEOUT_MILLIS / 1000} seconds.`;
    return new TransientError('AUTHENTICATION', message, { hint: HINT, step: 'token' });
  };
  const { token, expiryTime } = await within(signing, { millis: TIMEOUT_MILLIS, late }, signal);
  return { value: token, expiresAt: expiryTime };
}

function sign({ region, profile, roleArn }: MskSettings): ReturnType<typeof generateAuthToken> {
  if (roleArn) return generateAuthTokenFromRole({ region, awsRoleArn: roleArn, awsRoleSessionName: 'riffle' });
  return profile ? generateAuthTokenFromProfile({ region, awsProfileName: profile }) : generateAuthToken({ region });
}
