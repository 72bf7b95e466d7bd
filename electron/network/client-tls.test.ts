import { createPrivateKey, X509Certificate } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { TLSSocket } from 'node:tls';
import forge from 'node-forge';
import { expect, it, onTestFinished, vi } from 'vitest';
import { issueCertificate } from '../../scripts/kafka/certificates.ts';
import { listen } from '../kafka/testing/proxy.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { loadClientTls } from './client-tls.ts';
import { httpRequest } from './http.ts';
import { saved } from './testing/saved.ts';

const root = issueCertificate('root', { isAuthority: true });
const issuer = issueCertificate('issuer', { issuer: root, isAuthority: true });
const server = issueCertificate('server', { issuer, hosts: ['127.0.0.1'] });
const client = issueCertificate('client', { issuer });
const expired = issueCertificate('expired', { issuer, hosts: ['127.0.0.1'], days: -1 });

/** Resolves to the name on the client's certificate, as a server that demands one sees it. */
async function whoAmI(tls, tlsSecrets = {}, { certificate, key } = server) {
  const options = { cert: certificate + issuer.certificate, key, ca: root.certificate, requestCert: true };
  const { address } = await listen(
    createServer(options, ({ socket }, response) =>
      response.end((socket as TLSSocket).getPeerCertificate().subject.CN),
    ),
  );
  const request = { url: `https://${address}`, tls: { caFile: saved(root.certificate), ...tls }, tlsSecrets };
  return String((await httpRequest(request, AbortSignal.timeout(20_000))).body);
}

const bundle = client.key + client.certificate + issuer.certificate;
const encrypted = (type) =>
  createPrivateKey(client.key).export({ type, format: 'pem', cipher: 'aes-128-cbc', passphrase: 'open' });

it.each([
  ['a BOM and CRLF', `\ufeff${bundle.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${bundle}`, 'utf16le')],
  ['indentation and blank lines', bundle.replaceAll('\n', '\n\n    ')],
  ['one line', bundle.replaceAll('\n', ' ')],
  ['notes, and the issuer first', `0 issuer\n${issuer.certificate}Bag Attributes\n${client.certificate}${client.key}`],
  ["OpenSSL's older encryption", encrypted('pkcs1') + client.certificate + issuer.certificate],
])('reads PEM with %s', async (_, content) => {
  expect(await whoAmI({ certificateFile: saved(content) }, { key: 'open' })).toBe('client');
});

it.each([
  ['in DER', new X509Certificate(root.certificate).raw],
  ['that is an intermediate', issuer.certificate],
  ['beside a locked key', encrypted('pkcs8') + root.certificate],
])('trusts a CA %s', async (_, content) => {
  expect(await whoAmI({ caFile: saved(content), certificateFile: saved(bundle) })).toBe('client');
});

it('reads a PKCS#12 store with an older cipher', async () => {
  const { asn1, pkcs12, pki } = forge;
  const chain = [client, issuer].map(({ certificate }) => pki.certificateFromPem(certificate));
  const store = pkcs12.toPkcs12Asn1(pki.privateKeyFromPem(client.key), chain, 'sésame', { algorithm: '3des' });
  const certificateFile = saved(Buffer.from(asn1.toDer(store).getBytes(), 'latin1'));
  expect(await whoAmI({ certificateFile }, { key: 'sésame' })).toBe('client');
});

it('picks up a renewed certificate', async () => {
  const certificateFile = saved(bundle);
  expect(await whoAmI({ certificateFile })).toBe('client');
  writeFileSync(certificateFile, server.key + server.certificate + issuer.certificate);
  expect(await whoAmI({ certificateFile })).toBe('server');
});

it('explains a server whose certificate has expired', async () => {
  await expect(whoAmI({}, {}, expired)).rejects.toThrow(/certificate of 127\.0\.0\.1:\d+ has expired/);
});

it('verifies whatever the environment says', async () => {
  vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
  vi.spyOn(process, 'emitWarning').mockReturnValue();
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(whoAmI({ caFile: undefined })).rejects.toThrow('not signed by a trusted authority');
});

it('explains a server that needs a client certificate', async () => {
  await expect(whoAmI({})).rejects.toThrow(/needs a client certificate/);
});

it.each([
  [{ caFile: 'no PEM here' }, /no certificate in the CA file/],
  [{ caFile: '' }, /no certificate in the CA file/],
  [{ caFile: root.certificate + issuer.certificate.slice(0, 500) }, /damaged/],
  [{ caFile: Buffer.from('30820a000201033082', 'hex') }, /damaged/],
  [{ certificateFile: client.certificate }, /no private key in the certificate file/],
  [{ certificateFile: client.key, keyFile: client.certificate }, /no certificate in the certificate file/],
  [{ certificateFile: client.certificate, keyFile: server.key }, /key file .* does not match the certificate/],
  [{ certificateFile: bundle + server.key }, /more than one private key/],
  [{ certificateFile: expired.certificate + expired.key }, /expired on \d{4}-\d\d-\d\d/],
  [{ certificateFile: client.certificate, keyFile: encrypted('pkcs8') }, /key file .* the passphrase is wrong/],
  [{ keyFile: client.key }, /no client certificate/],
])('names what is wrong with the files: %#', async (contents, message) => {
  const files = Object.fromEntries(Object.entries(contents).map(([name, content]) => [name, saved(content)]));
  await expect(loadClientTls(files, { key: 'mistyped' })).rejects.toMatchObject({
    step: 'files',
    message: expect.stringMatching(message),
  });
});

it('asks for a passphrase', async () => {
  const certificateFile = saved(client.certificate + encrypted('pkcs1'));
  await expect(loadClientTls({ certificateFile })).rejects.toThrow('it needs a passphrase');
});

it('says how to convert a JKS store', async () => {
  await expect(loadClientTls({ caFile: saved(Buffer.from('feedfeed00000002', 'hex')) })).rejects.toMatchObject({
    hint: expect.stringContaining('keytool -importkeystore'),
  });
});

it('names a file that is missing, too large or a folder', async () => {
  const folder = tempFolder();
  await expect(loadClientTls({ caFile: `${folder}/ca.pem` })).rejects.toThrow(/CA file .*ca\.pem: no such file/);
  await expect(loadClientTls({ caFile: saved(Buffer.alloc(5_000_000)) })).rejects.toMatchObject({ code: 'LIMIT' });
  await expect(loadClientTls({ caFile: folder })).rejects.toThrow('it is not a file');
});
