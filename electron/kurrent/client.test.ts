import { execFile } from 'node:child_process';
import { setDefaultResultOrder } from 'node:dns';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { type KurrentDouble, startKurrentDouble } from '../../e2e/doubles/kurrent.ts';
import { listen } from '../../e2e/doubles/listener.ts';
import { issueCertificate } from '../../scripts/kafka/certificates.ts';
import { temporaryFolder } from '../../scripts/temporary.ts';
import { original } from '../../shared/events.ts';
import type { KurrentAccess } from '../../shared/kurrent-settings.ts';
import { MemoryEventStore } from '../events/memory/memory-store.ts';
import { describeEventStore } from '../events/testing/contract.ts';
import { NEVER, newEvent, newEvents, newLink, readEvents, testController } from '../events/testing/events.ts';
import { checkKurrent } from './check.ts';
import { openKurrent } from './open.ts';
import { accessOf, clientOf, connected, rawServer } from './testing/doubles.ts';

// The doubles listen on 127.0.0.1 alone.
setDefaultResultOrder('ipv4first');

let contractDouble: KurrentDouble | undefined;
afterAll(() => contractDouble?.stop());
afterEach(() => void vi.unstubAllEnvs());

describeEventStore('the double', async () => {
  contractDouble = await startKurrentDouble({ secure: true });
  return openKurrent(accessOf(contractDouble.connectionString));
});

const { RIFFLE_TEST_KURRENT } = process.env;
if (RIFFLE_TEST_KURRENT) describeEventStore('a real server', () => openKurrent(accessOf(RIFFLE_TEST_KURRENT)));

const readAll = (access: KurrentAccess) => readEvents(clientOf(access), {});
const failure = (code: string, words: string) => ({ code, message: expect.stringContaining(words) });
const nodesAsked = (double: KurrentDouble, method: string) =>
  double.calls.filter((call) => call.method === method).map(({ node }) => node);

function signingIn(access: KurrentAccess, { username, password }: { username: string; password: string }) {
  return { ...access, auth: { kind: 'basic', username }, secrets: { server: password } } as const;
}

describe('events', () => {
  it('arrive as the store holds them, with positions past 2^53', async () => {
    const { double, client } = await connected({ store: new MemoryEventStore({ firstPosition: 2n ** 62n + 1n }) });
    const binary = { ...newEvent('Blob'), isJson: false, data: Uint8Array.from({ length: 256 }, (_, byte) => byte) };
    const outcome = await client.append('a', [newEvent('Big', '{"n": 9007199254740993}', '\0'), binary], 'any', NEVER);
    const plain = async (reader: typeof client) =>
      (await readEvents(reader, {}))
        .map(original)
        .map((event) => ({ ...event, data: [...event.data], metadata: [...event.metadata] }));
    const events = await plain(client);
    expect(events).toEqual(await plain(double.store));
    expect(events[1]?.position?.commit).toBeGreaterThan(2n ** 62n);
    expect(outcome).toEqual({ kind: 'appended', revision: 1n, position: events[1]?.position });
  });

  it('wait at the server for a stalled reader, whose connection still serves others', async () => {
    const { double, client } = await connected();
    const data = 'x'.repeat(4000);
    for (let batch = 0; batch < 50; batch++) {
      const events = Array.from({ length: 100 }, () => newEvent('Large', data));
      await double.store.append('a', events, 'any', NEVER);
    }
    let count = 0;
    for await (const batch of client.read({ stream: 'a', from: 'start', resolveLinks: false }, NEVER)) {
      if (count === 0) {
        for (let turn = 0; turn < 30; turn++) await readEvents(client, { stream: 'a', count: 1 });
        expect(double.eventsSent).toBeLessThan(2500);
      }
      count += batch.length;
    }
    expect(count).toBe(5000);
  });

  it.each(['error', 'cut'] as const)('that came before a failure (%s) are delivered first', async (end) => {
    const { double, client } = await connected();
    await double.store.append('a', newEvents(100), 'any', NEVER);
    double.misbehave({ kind: 'interrupt', afterEvents: 70, end });
    let count = 0;
    const reading = async () => {
      for await (const batch of client.read({ from: 'start', resolveLinks: false }, NEVER)) count += batch.length;
    };
    await expect(reading()).rejects.toMatchObject({ code: 'INTERRUPTED' });
    expect(count).toBe(70);
  });

  it('are written once when an append whose answer was lost is sent again', async () => {
    const { double, client } = await connected();
    const events = newEvents(2);
    double.misbehave({ kind: 'loseAnswer' }, 1);
    await expect(client.append('a', events, 'noStream', NEVER)).rejects.toMatchObject({
      code: 'INTERRUPTED',
      hint: expect.stringContaining('may have been written'),
    });
    expect(await client.append('a', events, 'noStream', NEVER)).toMatchObject({ kind: 'appended', revision: 1n });
    expect(await readEvents(client, { stream: 'a' })).toHaveLength(2);
  });
});

describe('a connection', () => {
  it('signs in by password, token or client certificate', async () => {
    const { double, access } = await connected({ secure: true });
    const { ca, userCertificate, userKey } = double.files;
    const certificate = `kdb://${double.address}?tlsCAFile=${ca}&userCertFile=${userCertificate}&userKeyFile=${userKey}`;
    const token = { ...access, auth: { kind: 'bearer' }, secrets: { server: double.users.admin.token } } as const;
    for (const way of [access, token, accessOf(certificate)]) expect(await readAll(way)).toEqual([]);
  });

  it('sends no credentials in plain text, and ignores a proxy in the environment', async () => {
    const { double, access } = await connected();
    const proxied = vi.fn();
    const proxy = `http://${await rawServer(proxied)}`;
    for (const name of ['grpc_proxy', 'https_proxy', 'http_proxy']) vi.stubEnv(name, proxy);
    for (const name of ['no_grpc_proxy', 'no_proxy']) vi.stubEnv(name, '');
    await readAll(signingIn(access, double.users.admin));
    expect(double.calls.map(({ headers }) => headers.authorization)).toEqual([undefined]);
    expect(proxied).not.toHaveBeenCalled();
  });

  it('names what is wrong with TLS, the password or the rights', async () => {
    const { double, access } = await connected({ secure: true });
    const plain = await connected();
    vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
    for (const [wrong, code, words] of [
      [{ ...access, tls: {} }, 'TLS', 'not signed by a trusted authority'],
      [{ ...access, tls: undefined }, 'UNREACHABLE', 'hung up on plain text'],
      [{ ...plain.access, tls: {} }, 'TLS', 'does not speak TLS'],
      [{ ...access, secrets: { server: 'wrong' } }, 'AUTHENTICATION', 'refused the user name or password'],
      [signingIn(access, double.users.user), 'FORBIDDEN', 'The user "user" may not read "$all"'],
      [{ ...access, auth: undefined }, 'FORBIDDEN', 'An anonymous user may not'],
    ] as const) {
      await expect(readAll(wrong), words).rejects.toMatchObject(failure(code, words));
    }
  });

  it('tells a server of another kind', async () => {
    const hosts = await rawServer((socket) => socket.resume().end('HTTP/1.1 400 Bad Request\r\n\r\n'));
    await expect(readAll({ kind: 'kurrent', hosts })).rejects.toMatchObject(failure('KURRENT', 'as KurrentDB does'));
  });

  it('leaves out words of the server that repeat the password', async () => {
    const { double, access } = await connected({ secure: true });
    double.misbehave({ kind: 'refuse', code: 'UNKNOWN', message: `No luck with ${double.users.admin.password}` });
    await expect(readAll(access)).rejects.toThrow(`${double.address} could not read "$all".`);
  });

  it('works once a server that was down at first is up, and not after closing', async () => {
    const { double, access, client } = await connected();
    await double.stop();
    await expect(readEvents(client, {})).rejects.toMatchObject(failure('UNREACHABLE', 'refused the connection'));
    await double.restart();
    expect(await readEvents(client, {})).toEqual([]);
    for (const closed of [client, openKurrent(access)]) {
      await closed.close();
      await expect(readEvents(closed, {})).rejects.toThrow('has been closed');
    }
  });

  it('loads under plain tsx, and loads gRPC only on first use', async () => {
    const { access } = await connected();
    const script = `
      import { createRequire } from 'node:module';
      import { openKurrent } from ${JSON.stringify(new URL('./open.ts', import.meta.url))};
      const hasGrpc = () => Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes('grpc'));
      const client = openKurrent(${JSON.stringify(access)});
      console.log([hasGrpc(), (await client.groups.list(new AbortController().signal)).length, hasGrpc()].join(' '));
      await client.close();`;
    const { stdout } = await promisify(execFile)(process.execPath, [
      '--import=tsx',
      '--input-type=module',
      '-e',
      script,
    ]);
    expect(stdout.trim()).toBe('false 0 true');
  });
});

describe('silence', () => {
  /** Runs the clock fast, while leaving the sockets their turns. */
  async function hurried<Result>(work: () => Promise<Result>) {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    return work();
  }

  it('of a port is reported', async () => {
    const greeted = vi.fn();
    const hosts = await rawServer((socket) => socket.once('data', greeted));
    const reading = hurried(() => readAll({ kind: 'kurrent', hosts })).catch((error) => error);
    await vi.waitUntil(() => greeted.mock.calls.length, { interval: 5, timeout: 4000 });
    await vi.advanceTimersByTimeAsync(5000);
    expect(await reading).toMatchObject(failure('UNREACHABLE', 'did not answer within 5 seconds'));
  });

  it('of a read is reported, and that of an idle subscription is not', async () => {
    const { double, client } = await connected();
    const selection = { stream: 'a', from: 'start', resolveLinks: false } as const;
    const subscription = client.subscribe(selection, testController().signal)[Symbol.asyncIterator]();
    for (const kind of ['confirmed', 'caughtUp']) expect((await subscription.next()).value).toEqual({ kind });
    double.misbehave({ kind: 'hang' });
    const reading = hurried(() => readEvents(client, {})).catch((error) => error);
    const idling = subscription.next();
    await vi.waitUntil(() => double.calls.length === 2, { interval: 5, timeout: 4000 });
    await vi.advanceTimersByTimeAsync(8000);
    expect(await reading).toMatchObject(failure('UNREACHABLE', 'did not answer within 8 seconds'));
    vi.useRealTimers();
    await double.store.append('a', newEvents(1), 'any', NEVER);
    expect((await idling).value).toMatchObject({ kind: 'events' });
  });

  it('of a filtered read may outlast the limit for other reads', async () => {
    const { double, client } = await connected();
    await client.append('a', newEvents(1), 'any', NEVER);
    double.misbehave({ kind: 'hang' }, 1);
    const reading = hurried(() => readEvents(client, { filter: { on: 'stream', prefixes: ['a'] } }));
    await vi.waitUntil(() => double.calls.length === 2, { interval: 5, timeout: 4000 });
    await vi.advanceTimersByTimeAsync(9000);
    vi.useRealTimers();
    double.recover();
    expect(await reading).toHaveLength(1);
  });
});

describe('a cluster', () => {
  const replicas = ['follower', 'readOnlyReplica'] as const;

  it.each([
    ['leader', 0],
    ['follower', 1],
    ['readOnlyReplica', 2],
  ] as const)('is read at its %s if that is preferred, and its groups at the leader', async (nodePreference, node) => {
    const { double, access } = await connected({ replicas });
    const client = clientOf({ ...access, discover: true, nodePreference });
    await readEvents(client, {});
    expect(nodesAsked(double, 'Streams/Read')).toEqual([node]);
    expect(await client.groups.list(NEVER)).toEqual([]);
    expect(nodesAsked(double, 'PersistentSubscriptions/List').at(-1)).toBe(0);
  });

  it('is followed to a new leader, and asked again when that one stops', async () => {
    const { double, access } = await connected({ replicas: ['follower', 'follower'] });
    const client = clientOf({ ...access, hosts: double.nodes.map(({ address }) => address).join() });
    const append = () => client.append('a', newEvents(1), 'any', NEVER);
    await append();
    double.nodes[1]?.elect();
    await append();
    await append();
    expect(nodesAsked(double, 'Streams/Append')).toEqual([0, 0, 1, 1]);
    await double.nodes[0]?.stop();
    await double.nodes[1]?.stop();
    double.nodes[2]?.elect();
    await expect.poll(() => readEvents(client, { stream: 'a' })).toHaveLength(3);
    expect(nodesAsked(double, 'Streams/Read')).toEqual([2]);
  });

  it('is signed in to at nodes that advertise another name than the seed has', async () => {
    const { double, access } = await connected({ secure: true, replicas: ['follower'] });
    const hosts = double.address.replace('127.0.0.1', 'localhost');
    expect(await readAll({ ...access, hosts, discover: true, nodePreference: 'follower' })).toEqual([]);
    expect(nodesAsked(double, 'Streams/Read')).toEqual([1]);
  });

  it('cannot point the password to a trusted server that is not one of its nodes', async () => {
    const { double, access } = await connected({ secure: true });
    const { certificate, key } = issueCertificate('another-service', { hosts: ['127.0.0.1'] });
    const asked = vi.fn(async () => {});
    const other = await listen({ tls: { cert: certificate, key } }, asked);
    onTestFinished(() => other.stop());
    const caFile = join(temporaryFolder('kurrent'), 'both.pem');
    writeFileSync(caFile, readFileSync(double.files.ca, 'utf8') + certificate);
    const { hostname, port } = new URL(other.url);
    const trailers = { exception: 'not-leader', 'leader-endpoint-host': hostname, 'leader-endpoint-port': port };
    double.misbehave({ kind: 'refuse', code: 'NOT_FOUND', trailers });
    const hosts = double.address.replace('127.0.0.1', 'localhost');
    await expect(readAll({ ...access, hosts, tls: { caFile } })).rejects.toThrow('not of the same cluster');
    expect(asked).not.toHaveBeenCalled();
  });
});

describe('the connection test', () => {
  it('visits every node, and says what the user may not do', async () => {
    const { double, access } = await connected({ secure: true, replicas: ['follower'] });
    expect(await checkKurrent({ ...signingIn(access, double.users.user), discover: true }, NEVER)).toMatchObject({
      kind: 'ok',
      summary: 'KurrentDB 26.1.0, 2 nodes. This user may not read $all, so streams open by name only',
      servers: [{ name: 'Discovery' }, { name: 'Leader' }, { name: 'Follower' }],
    });
  });

  it('names the step that failed', async () => {
    const { double, access } = await connected({ secure: true });
    const stepOf = async (change: Partial<KurrentAccess>) =>
      (await checkKurrent({ ...access, ...change }, NEVER)).servers[0]?.failure?.step;
    expect(await stepOf({ hosts: 'a b:c' })).toBe('settings');
    expect(await stepOf({ tls: { caFile: `${double.files.ca}.missing` } })).toBe('files');
    expect(await stepOf({ tls: {} })).toBe('tls');
    expect(await stepOf({ secrets: { server: 'wrong' } })).toBe('signIn');
    await double.stop();
    expect(await stepOf({})).toBe('connect');
  });
});

it('refuses an event that with its link is past the limit on size', async () => {
  const { double, client } = await connected();
  await double.store.append('a', [newEvent('Big', `"${'a'.repeat(15 * 2 ** 20)}"`)], 'any', NEVER);
  await double.store.append('b', [{ ...newLink('0@a'), metadata: Buffer.alloc(3 * 2 ** 20) }], 'any', NEVER);
  await expect(readEvents(client, { stream: 'b', resolveLinks: true })).rejects.toThrow('limit on event size (17 MiB)');
});
