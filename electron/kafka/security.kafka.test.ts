import { execFileSync } from 'node:child_process';
import { createPrivateKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import forge from 'node-forge';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { issueCertificate } from '../../scripts/kafka/certificates.ts';
import { FORWARDED_HOST, securedListeners, USERS } from '../../scripts/kafka/secured.ts';
import { saved } from '../network/testing/saved.ts';
import { startSocksDouble } from '../network/testing/socks-double.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { Cluster } from './client/cluster.ts';
import { metadataRequest } from './client/requests.ts';
import { type Access, check, failureOf } from './testing/checking.ts';
import { listen, METADATA, startProxy, WITHOUT_IDS } from './testing/proxy.ts';
import { BROKER, kcat, numbered, openRead, readAll, uniqueTopic } from './testing/reading.ts';
import { startTokenDouble } from './testing/token-double.ts';
import { createKafkaWriter } from './writer.ts';

const { addresses, files } = securedListeners();
const tls = { caFile: files.ca };
const FORWARDED = `${FORWARDED_HOST}:9092`;
const read = (path: string) => readFileSync(path, 'utf8');
const authority = { certificate: read(files.ca), key: read(files.caKey) };

const as = (mechanism, { username, password } = USERS.alice) => ({
  sasl: { mechanism, username },
  secrets: { sasl: password },
});

// Enough for replies that span many TLS records.
const lines = numbered(300, '', 1000);
const topic = uniqueTopic();
const outbox = uniqueTopic();
beforeAll(() => {
  kcat(topic, lines);
  kcat(outbox, ['first']);
});

async function expectToReadAndWrite(access: Access) {
  expect(await failureOf(access)).toBe('none');
  expect((await readAll(topic, access)).values()).toEqual(lines);

  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  const value = uniqueTopic();
  const writer = createKafkaWriter({ kind: 'kafka', ...access }, controller.signal);
  await writer.write(outbox, [{ key: null, value: Buffer.from(value) }]);
  expect(String(execFileSync('kcat', ['-C', '-b', BROKER, '-t', outbox, '-o', '-1', '-c', '1']))).toBe(`${value}\n`);
}

describe('TLS', () => {
  const mutual = (identity, secrets = {}) => ({
    bootstrap: addresses.mutualTls,
    tls: { ...tls, ...identity },
    secrets,
  });

  it('trusts a CA', () => expectToReadAndWrite({ bootstrap: `SSL://${addresses.tls}`, tls }));

  it('shows a client certificate', () =>
    expectToReadAndWrite(mutual({ certificateFile: files.clientCertificate, keyFile: files.clientKey })));

  it('takes a certificate and its encrypted key from one file', () => {
    const format = { type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'sésame' } as const;
    const both = createPrivateKey(read(files.clientKey)).export(format) + read(files.clientCertificate);
    return expectToReadAndWrite(mutual({ certificateFile: saved(both) }, { key: 'sésame' }));
  });

  it("takes PKCS#12 stores as Java's keytool writes them, and trusts only the trust store", async () => {
    const { asn1, pkcs12, pki } = forge;
    const chain = [read(files.clientCertificate), authority.certificate].map((pem) => pki.certificateFromPem(pem));
    const draft = pkcs12.toPkcs12Asn1(pki.privateKeyFromPem(read(files.clientKey)), chain, 'key-pass', {
      algorithm: '3des',
    });
    const source = saved(Buffer.from(asn1.toDer(draft).getBytes(), 'latin1'));
    const [caFile, certificateFile] = ['trust.jks', 'client.p12'].map((name) => join(tempFolder(), name));
    const keytool = (command: string, ...paths: string[]) =>
      execFileSync('keytool', [...command.split(' '), '-noprompt', ...paths], { stdio: 'pipe' });
    keytool('-importcert -storepass trust-pass', '-file', files.ca, '-keystore', caFile);
    const passwords = '-srcstorepass key-pass -deststorepass key-pass';
    keytool(`-importkeystore ${passwords}`, '-srckeystore', source, '-destkeystore', certificateFile);

    const secrets = { key: 'key-pass', trustStore: 'trust-pass' };
    await expectToReadAndWrite(mutual({ caFile, certificateFile }, secrets));
    expect(await failureOf(mutual({ caFile: undefined, certificateFile }, secrets))).toMatch(/not signed by a trusted/);
    expect(await failureOf(mutual({ caFile }, { trustStore: 'mistyped' }))).toMatch(/^files .* passphrase is wrong/);
    expect(await failureOf(mutual({ certificateFile }))).toMatch(/^files .* needs a passphrase/);
  });

  it.each([
    ['an unknown CA', { bootstrap: addresses.tls, tls: {} }, /^tls TLS .* not signed by a trusted authority/],
    ['a wrong name', { bootstrap: addresses.forwarded, tls }, /^tls TLS .* for kafka.riffle.invalid, not for 127/],
    ['TLS to a plain port', { bootstrap: BROKER, tls }, /^tls TLS .* as a port without TLS does/],
    ['plain text to a TLS port', { bootstrap: addresses.tls }, /^tls TLS .* expects TLS/],
    ['a missing client certificate', mutual({}), /^tls TLS .* client certificate/],
  ])('explains %s', async (_, access, failure) => {
    expect(await failureOf(access)).toMatch(failure);
  });

  it("explains a stranger's client certificate", async () => {
    const { certificate, key } = issueCertificate('stranger');
    expect(await failureOf(mutual({ certificateFile: saved(certificate + key) }))).toMatch(
      /^tls TLS .* (refused the|a good) client certificate/,
    );
  });
});

describe('SASL', () => {
  describe.each(['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512'])('by %s', (mechanism) => {
    it('signs in over TLS', () => expectToReadAndWrite({ bootstrap: addresses.saslTls, tls, ...as(mechanism) }));

    it('takes =, commas and any character', () =>
      expectToReadAndWrite({ bootstrap: addresses.sasl, ...as(mechanism, USERS.awkward) }));

    it('fails a live read at once on a wrong password', async () => {
      const access = { bootstrap: addresses.sasl, ...as(mechanism, { username: 'alice', password: 'mistyped' }) };
      expect(await failureOf(access)).toMatch(/^signIn AUTHENTICATION .* refused the password of "alice"/);
      await expect(readAll(topic, { ...access, to: { kind: 'live' } })).rejects.toMatchObject({
        code: 'AUTHENTICATION',
      });
    });
  });

  it('tries a wrong password once, however many bootstrap addresses there are', async () => {
    const routes = Object.fromEntries(['a:1', 'b:1', 'c:1'].map((name) => [name, addresses.sasl]));
    const socks = await startSocksDouble(routes);
    const access = { bootstrap: 'a:1,b:1,c:1', proxy: { address: socks.address }, ...as('PLAIN') };
    expect(await failureOf({ ...access, secrets: { sasl: 'mistyped' } })).toMatch(/^signIn AUTHENTICATION/);
    expect(socks.sent().split('mistyped')).toHaveLength(2);
  });

  it.each([
    [
      'a missing sign-in',
      { bootstrap: addresses.sasl },
      /needs a SASL sign-in, by OAUTHBEARER, PLAIN, SCRAM-SHA-256, /,
    ],
    ['a needless sign-in', { bootstrap: BROKER, ...as('PLAIN') }, /does not use SASL/],
    [
      'another mechanism',
      { bootstrap: addresses.expiring, ...as('PLAIN') },
      /not take PLAIN. It takes SCRAM-SHA-512\./,
    ],
    ['a missing password', { bootstrap: addresses.sasl, ...as('PLAIN'), secrets: {} }, /has no password/],
  ])('explains %s', async (_, access, message) => {
    const failure = await failureOf(access);
    expect(failure).toMatch(/^signIn AUTHENTICATION/);
    expect(failure).toMatch(message);
  });

  it('says what a user may not read', async () => {
    const forbidden = `forbidden-${uniqueTopic()}`;
    kcat(forbidden, ['a']);
    const reading = readAll(forbidden, { bootstrap: addresses.sasl, ...as('PLAIN') });
    await expect(reading).rejects.toMatchObject({ code: 'FORBIDDEN' });
  });

  it('replaces a session that has ended before it sends anything', async () => {
    const cluster = new Cluster({ kind: 'kafka', bootstrap: addresses.expiring, ...as('SCRAM-SHA-512') });
    onTestFinished(() => cluster.closeIdleConnections());
    const { signal } = new AbortController();
    const leader = (await cluster.leaders(topic, signal)).get(0);
    await sleep(1100);
    // This is not retried, as a read's requests are.
    expect((await cluster.send(leader, metadataRequest([]), signal)).brokers.size).toBe(1);
  });

  it('loses nothing as sessions and tokens run out', async () => {
    const tokens = await startTokenDouble();
    tokens.lifetimeSeconds = 1.5;
    const tailed = uniqueTopic();
    kcat(tailed, ['0']);
    const tails = await Promise.all(
      [
        { bootstrap: addresses.expiring, ...as('SCRAM-SHA-512') },
        { bootstrap: addresses.sasl, ...tokens.access },
      ].map((access) => openRead(tailed, { ...access, to: { kind: 'live' } })),
    );
    let written = 1;
    while (tokens.bodies.length < 3) {
      kcat(tailed, [String(written++)]);
      await Promise.all(tails.map((tail) => tail.until(() => tail.records.length >= written)));
    }
    for (const tail of tails) expect(tail.values()).toEqual(numbered(written));
  });
});

describe('OAUTHBEARER', () => {
  it("signs in with a token from an endpoint under the cluster's CA", async () => {
    const tokens = await startTokenDouble(issueCertificate('idp', { issuer: authority, hosts: ['127.0.0.1'] }));
    const sasl = { ...tokens.access.sasl, scope: 'read write', extensions: { logicalCluster: 'lkc-1' } };
    await expectToReadAndWrite({ bootstrap: addresses.saslTls, tls, ...tokens.access, sasl });
    // One each for the check, the read and the writer.
    expect(tokens.bodies).toEqual(Array(3).fill('grant_type=client_credentials&scope=read+write'));
  });

  it('explains a token that the broker refuses', async () => {
    const tokens = await startTokenDouble();
    tokens.claims = {};
    const { servers } = await check({ bootstrap: addresses.sasl, ...tokens.access });
    const error = { code: 'AUTHENTICATION', message: `${addresses.sasl} refused the token ("invalid_token").` };
    expect(servers).toMatchObject([{ passed: ['connect', 'token'], failure: { step: 'signIn', error } }]);
  });
});

describe('a SOCKS5 proxy', () => {
  it('carries a sign-in, with a password of its own', async () => {
    const socks = await startSocksDouble({ [addresses.sasl]: addresses.sasl }, ['mé', 'proxy-pass']);
    const access = {
      bootstrap: addresses.sasl,
      ...as('SCRAM-SHA-256'),
      proxy: { address: socks.address, username: 'mé' },
    };
    await expectToReadAndWrite({ ...access, secrets: { ...access.secrets, proxy: 'proxy-pass' } });
  });

  it('looks names up, and carries TLS', async () => {
    const socks = await startSocksDouble({ [FORWARDED]: addresses.forwarded });
    const access = { bootstrap: FORWARDED, tls, proxy: { address: `socks5://${socks.address}` } };
    await expectToReadAndWrite(access);
    expect((await check(access)).servers[1]?.passed).toEqual([
      'files',
      'proxy',
      'connect',
      'tls',
      'metadata',
      'clusterId',
    ]);
  });
});

it('goes on reading when a proxy drops its TLS connections', async () => {
  const socks = await startSocksDouble({ [addresses.tls]: addresses.tls, [BROKER]: BROKER });
  const access = { bootstrap: addresses.tls, tls, proxy: { address: socks.address } };
  const tailed = uniqueTopic();
  kcat(tailed, ['before']);
  const tail = await openRead(tailed, { ...access, to: { kind: 'live' } });
  await tail.untilCaughtUp();
  socks.dropAll();
  kcat(tailed, ['after']);
  await tail.until(() => tail.records.length > 1);
  expect(tail.values()).toEqual(['before', 'after']);
  expect(await failureOf({ ...access, bootstrap: BROKER })).toMatch(/^tls TLS .* as a port without TLS does/);
});

describe('an address map', () => {
  const addressMap = [{ advertised: FORWARDED, local: addresses.forwarded }];

  it.each([
    ['advertised', FORWARDED],
    ['local', addresses.forwarded],
  ])('checks the certificate against the advertised name, from the %s address', async (_, bootstrap) => {
    await expectToReadAndWrite({ bootstrap, tls, addressMap });
    const where = { address: FORWARDED, mappedTo: addresses.forwarded };
    expect((await check({ bootstrap, tls, addressMap })).servers).toEqual([
      { name: 'Bootstrap', ...where, passed: ['files', 'connect', 'tls', 'metadata'] },
      { name: 'Broker 1', ...where, passed: ['files', 'connect', 'tls', 'metadata', 'clusterId'] },
    ]);
  });

  /** The bootstrap is `front`, which advertises an address that only the map makes good. */
  async function mappedFailure(front, local: string) {
    const advertised = await listen(createServer());
    front.advertisedPort = advertised.port;
    return failureOf({ bootstrap: front.address, addressMap: [{ advertised: advertised.address, local }] });
  }

  it('refuses a port that leads to another cluster', async () => {
    const stranger = await startProxy(WITHOUT_IDS);
    stranger.onReply = (apiKey, frame) => void (apiKey === METADATA && frame.write('????', frame.length - 12));
    expect(await mappedFailure(await startProxy(), stranger.address)).toMatch(/^clusterId .* Another cluster answers/);
  });

  it('refuses a port that leads to another broker', async () => {
    const front = await startProxy(WITHOUT_IDS);
    const nodeIdAt = (frame: Buffer) => frame.indexOf('127.0.0.1') - 6;
    front.onReply = (apiKey, frame) => void (apiKey === METADATA && frame.writeInt32BE(2, nodeIdAt(frame)));
    expect(await mappedFailure(front, BROKER)).toMatch(/^clusterId .* broker 2 .* Another broker answers/);
  });
});
