import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ConnectionError, TransientError } from '../../../network/failures.ts';
import { tempFolder } from '../../../system/testing/temp-folder.ts';
import { CLIENT, startTokenDouble } from '../../testing/token-double.ts';
import { credentialsOf } from './credentials.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

const refusal = (words) => new ConnectionError('AUTHENTICATION', words);

/** Signs in to a broker that gives `answer` to each message, and resolves to the last that it was sent. */
function signingIn(access) {
  const credentials = credentialsOf(access);
  return async (answer = (_: string) => '', signal = new AbortController().signal) => {
    let said = '';
    const say = async (message: string) => {
      said = message;
      return answer(message);
    };
    await (await credentials(signal)).converse({ say, refusal });
    return said;
  };
}

describe('SCRAM', () => {
  const signIn = signingIn({ sasl: { mechanism: 'SCRAM-SHA-256', username: 'me' }, secrets: { sasl: 'pass' } });
  const nonceIn = (message: string) => message.split('r=')[1];

  it.each([
    ['too few iterations', (message) => `r=${nonceIn(message)}x,s=c2FsdA==,i=1`, /not a safe one/],
    ['a nonce of its own', () => 'r=replayed,s=c2FsdA==,i=4096', /not a safe one/],
    [
      'a wrong signature',
      (message) => (message.startsWith('n,,') ? `r=${nonceIn(message)}x,s=c2FsdA==,i=4096` : 'v=AAAA'),
      /could not prove/,
    ],
  ])('refuses a broker with %s', (_, answer, message) => expect(signIn(answer)).rejects.toThrow(message));
});

describe('OAuth', () => {
  const passMinutes = (minutes: number) => vi.setSystemTime(Date.now() + minutes * 60_000);

  it('sends the token with its extensions', async () => {
    const double = await startTokenDouble();
    double.override = (response) => response.end('{"access_token":"t0ken"}');
    const sasl = { ...double.access.sasl, extensions: { pool: 'p-1' } };
    expect(await signingIn({ ...double.access, sasl })()).toBe('n,,\x01auth=Bearer t0ken\x01pool=p-1\x01\x01');
  });

  it("shares a token among a connection's clients, until it is edited", async () => {
    const { access, bodies } = await startTokenDouble();
    await signingIn(access)();
    await signingIn(access)();
    expect(bodies.length).toBe(1);
    await signingIn({ ...access })();
    expect(bodies.length).toBe(2);
  });

  it('shares one token, and renews it before it ends', async () => {
    const double = await startTokenDouble();
    const signIn = signingIn(double.access);
    const [first] = await Promise.all([signIn(), signIn(), signIn()]);
    passMinutes(45);
    expect([await signIn(), double.bodies.length]).toEqual([first, 1]);
    passMinutes(5);
    expect(await signIn()).not.toBe(first);
  });

  it('uses a token to its end while the provider is down, and then waits', async () => {
    const double = await startTokenDouble();
    const signIn = signingIn(double.access);
    const first = await signIn();
    double.override = (response) => response.writeHead(503).end();
    passMinutes(55);
    expect(await signIn()).toBe(first);
    passMinutes(10);
    await expect(signIn()).rejects.toBeInstanceOf(TransientError);
  });

  it('gives a token that has stopped working one successor', async () => {
    const double = await startTokenDouble();
    const signIn = signingIn(double.access);
    await signIn();
    passMinutes(1);
    const refuse = () => '{"status":"invalid_token"}';
    await expect(signIn(refuse)).rejects.toBeInstanceOf(TransientError);
    await expect(signIn(refuse)).rejects.not.toBeInstanceOf(TransientError);
    expect(double.bodies).toHaveLength(2);
  });

  it('goes on for others when the socket that asked for the token is stopped', async () => {
    const signIn = signingIn((await startTokenDouble()).access);
    const controller = new AbortController();
    const [stopped, other] = [signIn(undefined, controller.signal), signIn()];
    controller.abort();
    await expect(stopped).rejects.toBe(controller.signal.reason);
    expect(await other).toContain('auth=Bearer ');
  });

  it('encodes the secret for a provider that decodes it', async () => {
    const double = await startTokenDouble();
    double.decodes = true;
    expect(await signingIn(double.access)()).toContain('auth=Bearer ');
  });

  it.each([
    [401, '{"error":"invalid_client"}', /refused the client "riffle" \("invalid_client"\)\.$/],
    [400, JSON.stringify({ error_description: `Bad secret ${CLIENT.secret}` }), /refused the client "riffle"\.$/],
    [307, '', /redirects, and the client secret is not sent on/],
    [200, '<html>', /status 200 and no token/],
  ])('explains status %i', async (status, body, message) => {
    const double = await startTokenDouble();
    double.override = (response) => response.writeHead(status, { location: '/elsewhere' }).end(body);
    const failure = { code: 'AUTHENTICATION', step: 'token', message: expect.stringMatching(message) };
    await expect(signingIn(double.access)()).rejects.toMatchObject(failure);
  });
});

describe('MSK IAM', () => {
  function signInWith(variables: Record<string, string>) {
    for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) vi.stubEnv(name, undefined);
    const nothing = join(tempFolder(), 'none');
    const isolation = {
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_CONFIG_FILE: nothing,
      AWS_SHARED_CREDENTIALS_FILE: nothing,
    };
    for (const [name, value] of Object.entries({ ...isolation, ...variables })) vi.stubEnv(name, value);
    return signingIn({ sasl: { mechanism: 'AWS_MSK_IAM', region: 'eu-west-1' } })();
  }

  it('sends a signed request, and not the secret key', async () => {
    const message = await signInWith({ AWS_ACCESS_KEY_ID: 'test-key-id', AWS_SECRET_ACCESS_KEY: 'test-secret' });
    const url = new URL(Buffer.from(/Bearer ([\w-]+)/.exec(message)?.[1] ?? '', 'base64url').toString());
    expect(url.searchParams.get('Action')).toBe('kafka-cluster:Connect');
    expect(url.searchParams.get('X-Amz-Credential')).toMatch(/^test-key-id\/\d{8}\/eu-west-1\/kafka-cluster\//);
    expect(url.href).not.toContain('test-secret');
  });

  it('explains that there are no credentials', async () => {
    await expect(signInWith({})).rejects.toMatchObject({
      step: 'token',
      message: expect.stringContaining('AWS credentials'),
    });
  });
});
