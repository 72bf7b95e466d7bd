import { describe, expect, it } from 'vitest';
import { parseBootstrap } from './address.ts';
import { Route, validateAccess } from './route.ts';

const access = (settings) => ({ kind: 'kafka', bootstrap: 'a:1', ...settings });
const mapOf = (map) => Object.entries(map).map(([advertised, local]) => ({ advertised, local }));
const oauth = (tokenUrl, more = {}) => ({ sasl: { mechanism: 'OAUTHBEARER', clientId: 'c', tokenUrl, ...more } });
const msk = (more = {}) => ({ tls: {}, sasl: { mechanism: 'AWS_MSK_IAM', region: 'us-gov-west-1', ...more } });

it.each([
  [{ addressMap: mapOf({ 'a:1': 'b:x' }) }, /"b:x" is not a broker address/],
  [{ addressMap: mapOf({ a: 'b:1', 'A:9092': 'b:2' }) }, /lists a:9092 twice/],
  [{ proxy: { address: 'me:hunter2@proxy' } }, /^The proxy's address is not valid\.$/],
  [{ proxy: { address: 'http://proxy:3128' } }, /proxy's address is not valid/],
  [oauth('idp/token'), /not a web address/],
  [oauth('https://me:hunter2@idp'), /^The token URL cannot hold a user name or password\.$/],
  [oauth('http://idp/token'), /would go to idp unencrypted/],
  [oauth('http://127.0.0.1.idp.invalid'), /unencrypted/],
  [{ ...oauth('http://localhost/token'), proxy: { address: 'proxy' } }, /unencrypted/],
  [oauth('https://idp', { extensions: { auth: 'x' } }), /extension "auth"/],
  [oauth('https://idp', { extensions: { pool: 'a\x01b' } }), /extension "pool"/],
  [{ ...msk(), tls: undefined }, /only over TLS/],
  [msk({ region: 'Ireland' }), /not an AWS region/],
  [msk({ profile: 'p', roleArn: 'r' }), /Both an AWS profile and a role/],
])('refuses %j', (settings, message) => {
  expect(() => validateAccess(access(settings))).toThrow(message);
});

describe('the advertised addresses', () => {
  const sasl = { mechanism: 'PLAIN', username: 'me' };
  const vetting = (advertised, settings) => () => {
    const brokers = new Map(parseBootstrap(advertised).entries());
    for (const [nodeId, address] of brokers) new Route(access(settings)).vet(nodeId, address, brokers);
  };

  it('may share a mapped port only where TLS can tell them apart', () => {
    const addressMap = mapOf({ 'a:1': 'localhost:7', 'b:1': '127.0.0.1:7' });
    expect(vetting('a:1,b:1', { addressMap })).toThrow('sends both broker 0 and broker 1 to localhost:7');
    expect(vetting('a:1,b:1', { addressMap, tls: {} })).not.toThrow();
    expect(vetting('b:1', { addressMap })).not.toThrow();
  });

  it.each(['remote:9092', 'localhost:19092'])('get no credentials on this computer if %s names them', (bootstrap) => {
    expect(vetting('localhost:9092', { bootstrap, sasl })).toThrow('the credentials were not sent there');
  });

  it.each([
    ['is a local cluster', { bootstrap: '127.0.0.1:9092' }],
    ['has TLS', { tls: {} }],
    ['maps them', { addressMap: mapOf({ 'localhost:9092': 'a:1', 'localhost:9093': 'a:2' }) }],
  ])('get credentials on this computer if the connection %s', (_, settings) => {
    expect(vetting('localhost:9092,localhost:9093', { sasl, ...settings })).not.toThrow();
  });
});
