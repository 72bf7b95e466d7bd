import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { text } from 'node:stream/consumers';
import type { Identity } from '../../../scripts/kafka/certificates.ts';
import { listen } from './proxy.ts';

export const CLIENT = { id: 'riffle', secret: 'c+lient/secret' };

const base64Json = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** A double of an OAuth token endpoint. It gives out unsigned JWTs, which the test broker takes. */
export async function startTokenDouble(identity?: Identity) {
  const double = {
    lifetimeSeconds: 3600,
    claims: { sub: 'alice' } as object,
    /** Whether it wants the client's id and secret URL-encoded, as RFC 6749 does. */
    decodes: false,
    /** Answers in the endpoint's place. */
    override: undefined as ((response: ServerResponse) => void) | undefined,
    bodies: [] as string[],
  };

  async function serve(request: IncomingMessage, response: ServerResponse) {
    double.bodies.push(await text(request));
    if (double.override) return double.override(response);
    const pair = `${CLIENT.id}:${double.decodes ? encodeURIComponent(CLIENT.secret) : CLIENT.secret}`;
    if (request.headers.authorization !== `Basic ${btoa(pair)}`) {
      return response.writeHead(401).end('{"error":"invalid_client"}');
    }
    const claims = { exp: Date.now() / 1000 + double.lifetimeSeconds, ...double.claims };
    const token = `${base64Json({ alg: 'none' })}.${base64Json(claims)}.`;
    return response.end(JSON.stringify({ access_token: token, expires_in: double.lifetimeSeconds }));
  }

  const server = identity
    ? createHttpsServer({ cert: identity.certificate, key: identity.key }, serve)
    : createServer(serve);
  const { address } = await listen(server);
  const tokenUrl = `${identity ? 'https' : 'http'}://${address}/token`;
  const sasl = { mechanism: 'OAUTHBEARER', tokenUrl, clientId: CLIENT.id } as const;
  return Object.assign(double, { address, access: { sasl, secrets: { sasl: CLIENT.secret } } });
}
