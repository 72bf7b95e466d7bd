import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { RiffleError } from './errors.ts';
import { parseConnectionString } from './kurrent-string.ts';

describe('a connection string', () => {
  it.each(['kurrentdb', 'kurrent', 'kdb', 'esdb', 'KurrentDB'])('may start with %s, and has TLS on', (scheme) => {
    const settings = { kind: 'kurrent', hosts: 'db', tls: {} };
    expect(parseConnectionString(`${scheme}://db`)).toEqual({ settings, secrets: {}, notes: [] });
    expect(parseConnectionString(`${scheme}+discover://db`).settings).toEqual({ ...settings, discover: true });
  });

  it.each([
    ['kdb://a:1,b, [::1]:2113/', { hosts: 'a:1,b,[::1]:2113' }],
    ['\uFEFF "kdb://db:2113/?TLS=False"\r\n', { hosts: 'db:2113' }],
    ['kdb://db?nodePreference=read_only_replica', { nodePreference: 'readOnlyReplica' }],
    ['kdb://db?nodePreference=random&', { nodePreference: 'random' }],
    ['kdb://me%40work:x@db', { auth: { kind: 'basic', username: 'me@work' } }],
    ['kdb://db?tlsCAFile=C:\\my%20files\\me@work.pem', { hosts: 'db', tls: { caFile: 'C:\\my files\\me@work.pem' } }],
    ['kdb://db?userCertFile=/u.crt&userKeyFile=/u.key', { tls: { certificateFile: '/u.crt', keyFile: '/u.key' } }],
  ])('is read: %j', (text, settings) => {
    expect(parseConnectionString(text).settings).toMatchObject(settings);
  });

  it.each(['p@ss:w/rd', 'a?b', 'a#b,c', '100%', 'a&b=c'])('may hold the password %s unescaped', (password) => {
    const { settings, secrets } = parseConnectionString(`kdb://me:${password}@db?tls=true`);
    expect([settings.hosts, secrets.server]).toEqual(['db', password]);
  });

  it('gives back any escaped password', () => {
    const property = fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (password) => {
      expect(parseConnectionString(`kdb://me:${encodeURIComponent(password)}@db`).secrets).toEqual({
        server: password,
      });
    });
    fc.assert(property, { seed: 1 });
  });

  it.each([
    ['tls=false', 'not sent, because TLS is off'],
    ['tlsVerifyCert=false', 'always verifies'],
    ['tlsCAFil=x', 'Did you mean "tlsCAFile"?'],
    ['keepAliveInterval=1&gossipTimeout=5', 'no use for gossipTimeout, keepAliveInterval'],
  ])('says what will not happen with %s', (options, note) => {
    expect(parseConnectionString(`kdb://me:x@db?${options}`).notes).toEqual([expect.stringContaining(note)]);
  });

  it.each([
    [' ', 'is empty'],
    ['https://me:hunter2@db', 'must start with kurrentdb://'],
    ['ConnectTo=tcp://me:hunter2@db:1113', 'TCP clients'],
    ['kdb://me:hunter2@', 'names no host'],
    ['kdb://:hunter2@db', 'no user name'],
    ['kdb://me:hunter2', 'port that is not a number'],
    ['kdb://me:hunter2@a,b:65536', 'Host 2 of the connection string has a port'],
    ['kdb://me:hunter2@::1', 'not a name or an IP address'],
    ['kdb://me:hunter2@db/streams', 'followed by a path'],
    ['kdb://me:hunter2@db&tls=false', 'must follow a "?"'],
    ['kdb://me:x?y=hunter2@db', 'not clear which "@"'],
    ['kdb://db?owner=hunter2@elsewhere', 'not clear which "@"'],
    ['kdb://db?hunter2', 'has no value'],
    ['kdb://db?tls=hunter2', 'must be true or false'],
    ['kdb://db?nodePreference=hunter2', 'must be leader, follower, random or readOnlyReplica'],
    ['kdb://db?tls=true&tls=false', 'given twice'],
    ['kdb://db?userKeyFile=hunter2', 'no userCertFile'],
  ])('is refused without being quoted: %j', async (text, words) => {
    const error: RiffleError = await (async () => parseConnectionString(text))().then(undefined, (thrown) => thrown);
    expect(error).toMatchObject({ code: 'INVALID_SETTINGS', message: expect.stringContaining(words) });
    expect(`${error.message} ${error.hint}`).not.toContain('hunter2');
  });
});
