import { expect, it } from 'vitest';
import { toConnection, toDraft, withConfig } from './draft.ts';

const PLAIN = { kind: 'kafka', id: 'k', name: 'Prod', bootstrap: 'a:1' };
const NETWORK = {
  proxy: { address: 'p:1080', username: 'me' },
  addressMap: [{ advertised: 'b:1', local: 'localhost:2' }],
  maxBytesPerSecond: 1_500_000,
};

it.each([
  {},
  NETWORK,
  { tls: {}, sasl: { mechanism: 'SCRAM-SHA-256', username: 'me' } },
  {
    tls: { caFile: '/a', certificateFile: '/b', keyFile: '/c' },
    sasl: { mechanism: 'AWS_MSK_IAM', region: 'r', profile: 'p', roleArn: 'a' },
  },
  {
    sasl: {
      mechanism: 'OAUTHBEARER',
      tokenUrl: 'https://t',
      clientId: 'c',
      scope: 's',
      extensions: { a: '1,2', b: 'x=' },
    },
  },
  { registry: { url: 'https://r', auth: { kind: 'basic', username: 'me' }, tls: { caFile: '/a' } } },
  { registry: { url: 'http://r', auth: { kind: 'bearer' } } },
])('gives back %j unchanged', (settings) => {
  const connection = { ...PLAIN, ...settings };
  expect(toConnection('k', toDraft('Prod', connection))).toEqual(connection);
});

it('keeps what a config does not speak of, and replaces the security whole', () => {
  const kept = { ...PLAIN, ...NETWORK, registry: { url: 'http://r' } };
  const draft = toDraft('Prod', { ...kept, sasl: { mechanism: 'PLAIN', username: 'me' } });
  expect(toConnection('k', withConfig(draft, { kind: 'kafka', bootstrap: '', tls: {} }))).toEqual({ ...kept, tls: {} });
});

it("gives back a server's settings unchanged, and never names one after its password", () => {
  const server = {
    kind: 'ksqldb',
    id: 'k',
    name: 'Prod',
    url: 'https://s',
    auth: { kind: 'bearer' },
    tls: { caFile: '/a' },
  };
  expect(toConnection('k', toDraft('Prod', server))).toEqual(server);
  expect(toConnection('k', toDraft('', { ...server, url: 'https://me:hush@s' })).name).toBe('https://s');
});

it.each([
  {},
  { tls: {}, auth: { kind: 'basic', username: 'me' } },
  { discover: true, nodePreference: 'follower', tls: { caFile: '/a' }, auth: { kind: 'bearer' } },
])('gives back KurrentDB with %j unchanged', (settings) => {
  const connection = { kind: 'kurrent', id: 'k', name: 'Events', hosts: 'a:1', ...settings };
  expect(toConnection('k', toDraft('Events', connection))).toEqual(connection);
});
