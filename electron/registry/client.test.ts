import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { issueCertificate } from '../../scripts/kafka/certificates.ts';
import { startSocksDouble } from '../network/testing/socks-double.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { clientOf, registryForTest, testSignal } from './testing/double.ts';

const record = (name: string, type = 'int') => ({ type: 'record', name, fields: [{ name: 'a', type }] });

describe('the registry client', () => {
  it('asks once for a schema, however many want it, and once for one that is missing', async () => {
    const { double, registry } = await registryForTest();
    const { id } = double.register('t-value', '"long"');
    const ask = (wanted: number) => registry.schema(wanted, 't-value', testSignal());
    await Promise.all([ask(id), ask(id)]);
    expect((await ask(id)).text).toBe('"long"');
    for (const _ of [1, 2]) await expect(ask(7)).rejects.toMatchObject({ code: 'UNKNOWN_SCHEMA' });
    expect(double.requests).toEqual([`GET /schemas/ids/${id}?subject=t-value`, 'GET /schemas/ids/7?subject=t-value']);
  });

  it('goes on with a shared lookup when one of those who wait gives up', async () => {
    const { double, registry } = await registryForTest();
    const { id } = double.register('t-value', '"long"');
    const leaver = new AbortController();
    const left = registry.schema(id, undefined, leaver.signal);
    const stayed = registry.schema(id, undefined, testSignal());
    leaver.abort();
    await expect(left).rejects.toMatchObject({ name: 'AbortError' });
    expect((await stayed).text).toBe('"long"');
  });

  it("keeps a subject's name to one step of the path", async () => {
    const { double, registry } = await registryForTest();
    double.register('../<b>?a=1#%2F', '"long"');
    expect(await registry.versions('../<b>?a=1#%2F', testSignal())).toEqual([1]);
    await expect(registry.versions('..', testSignal())).rejects.toThrow('cannot name the subject ".."');
    expect(double.requests).toHaveLength(1);
  });

  it('keeps one id apart in two contexts', async () => {
    const { double, registry } = await registryForTest();
    const { id } = double.register('a-value', '"long"');
    expect(double.register(':.staging:b-value', '"string"').id).toBe(id);
    expect((await registry.schema(id, 'a-value', testSignal())).text).toBe('"long"');
    expect((await registry.schema(id, 'b-value', testSignal())).text).toBe('"string"');
  });

  it('resolves a reference that has been soft-deleted, and one that leads back to itself', async () => {
    const { double, registry } = await registryForTest();
    const part = { name: 'Part', subject: 'part', version: 1 };
    const stored = double.register('part', record('Part'));
    Object.assign(stored, { references: [part] });
    const { id } = double.register('t-value', record('Whole', 'Part'), { references: [part] });
    double.delete('part');
    expect((await registry.schema(id, 't-value', testSignal())).references).toEqual([
      { name: 'Part', text: stored.schema },
    ]);
  });

  it('lists every subject, past the cap on schemas', async () => {
    const { double, registry } = await registryForTest();
    for (let n = 0; n < 1200; n++) double.register(`t${n}-value`, '"long"');
    expect(await registry.subjects(testSignal())).toHaveLength(1200);
    expect(await (await fetch(`${double.url}/schemas?limit=5000`)).json()).toHaveLength(1000);
  });

  it('signs in with a password or with a token', async () => {
    const { double } = await registryForTest({ auth: { username: 'key', password: 'p@ss,/:é' } });
    const withPassword = clientOf(
      { url: double.url, auth: { kind: 'basic', username: 'key' } },
      { secrets: { registry: 'p@ss,/:é' } },
    );
    expect(await withPassword.subjects(testSignal())).toEqual([]);

    const { double: other } = await registryForTest({ auth: { token: 'abc.def' } });
    const withToken = (registry: string) =>
      clientOf({ url: other.url, auth: { kind: 'bearer' } }, { secrets: { registry } });
    expect(await withToken('abc.def').subjects(testSignal())).toEqual([]);
    await expect(withToken('stale').subjects(testSignal())).rejects.toMatchObject({ code: 'AUTHENTICATION' });
  });

  it('does not quote a server that repeats the secret', async () => {
    const { double } = await registryForTest();
    double.misbehave({ status: 403, body: { error_code: 403, message: 'Denied to key:hunter2' } });
    await expect(
      clientOf({ url: double.url, auth: { kind: 'bearer' } }, { secrets: { registry: 'hunter2' } }).subjects(
        testSignal(),
      ),
    ).rejects.toMatchObject({
      message: `The Schema Registry at ${double.url} answered 403.`,
    });
  });

  it('verifies TLS against the given authority, and shows its own certificate', async () => {
    const authority = issueCertificate('authority', { isAuthority: true });
    const server = issueCertificate('server', { issuer: authority, hosts: ['127.0.0.1'] });
    const client = issueCertificate('client', { issuer: authority });
    const [caFile, certificateFile] = [join(tempFolder(), 'ca.pem'), join(tempFolder(), 'client.pem')];
    writeFileSync(caFile, authority.certificate);
    writeFileSync(certificateFile, client.certificate + client.key);
    const tls = { cert: server.certificate, key: server.key, ca: authority.certificate, requestCert: true };
    const { double, registry } = await registryForTest({ tls });

    await expect(registry.subjects(testSignal())).rejects.toMatchObject({ code: 'TLS' });
    expect(await clientOf({ url: double.url, tls: { caFile, certificateFile } }).subjects(testSignal())).toEqual([]);
  });

  it("goes through the connection's proxy", async () => {
    const { double } = await registryForTest();
    double.register('t-value', '"long"');
    const { address } = await startSocksDouble({ 'registry.invalid:8081': new URL(double.url).host }, ['me', 'pw']);
    const more = { proxy: { address, username: 'me' }, secrets: { proxy: 'pw' } };
    expect(await clientOf({ url: 'http://registry.invalid:8081' }, more).subjects(testSignal())).toEqual(['t-value']);
  });

  it('waits as long as a 429 says, and gives up at once if that is too long', async () => {
    const { double, registry } = await registryForTest();
    double.misbehave({ status: 429, headers: { 'retry-after': '0' } }, 2);
    expect(await registry.subjects(testSignal())).toEqual([]);
    double.misbehave({ status: 429, headers: { 'retry-after': '3600' } });
    await expect(registry.subjects(testSignal())).rejects.toThrow('answered 429');
    expect(double.requests).toHaveLength(4);
  });

  it('rides out a passing failure', async () => {
    const { double, registry } = await registryForTest();
    double.misbehave({ status: 503, body: '<h1>Busy</h1>' }, 1);
    expect(await registry.subjects(testSignal())).toEqual([]);
  });

  it.each([
    [{ status: 502, body: '<h1>Bad Gateway</h1>' }, 'UNREACHABLE', 'answered 502.'],
    [{ status: 404, body: '<h1>Not Found</h1>' }, 'REGISTRY', 'answered 404.'],
    [{ status: 404, body: { error_code: 404, message: 'HTTP 404 Not Found' } }, 'REGISTRY', 'answered 404'],
    [{ status: 200, body: '<h1>Sign in</h1>' }, 'REGISTRY', 'did not answer as a Schema Registry does'],
    [{ status: 302, headers: { location: '/elsewhere' } }, 'INVALID_SETTINGS', 'redirects elsewhere'],
    [{ status: 500, body: { error_code: 50001, message: 'Store is down' } }, 'REGISTRY', 'Store is down'],
  ])('names the cause of %j, and does not take it for a missing schema', async (mishap, code, words) => {
    const { double, registry } = await registryForTest();
    const { id } = double.register('t-value', '"long"');
    double.misbehave(mishap);
    await expect(registry.schema(id, undefined, testSignal())).rejects.toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
    double.recover();
    expect((await registry.schema(id, undefined, testSignal())).text).toBe('"long"');
  });

  it('turns to the next of several servers', async () => {
    const [{ double: first }, { double: second }] = [await registryForTest(), await registryForTest()];
    second.register('t-value', '"long"');
    await first.stop();
    expect(await clientOf({ url: `${first.url}, ${second.url}` }).subjects(testSignal())).toEqual(['t-value']);
  });

  it('refuses an address that is no URL when it is asked, without showing its password', async () => {
    const registry = clientOf({ url: 'key:hunter2@localhost:8081' });
    expect(registry.url).toBe('localhost:8081');
    await expect(registry.subjects(testSignal())).rejects.toMatchObject({ code: 'INVALID_SETTINGS' });
  });
});
