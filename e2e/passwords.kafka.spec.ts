import { stringify } from 'dot-properties';
import { freePort, LOOPBACK } from '../scripts/kafka/ports.ts';
import { securedListeners, USERS } from '../scripts/kafka/secured.ts';
import { EVERYTHING } from '../shared/range.ts';
import { authorizationOf } from './doubles/authorization.ts';
import { startFelderaDouble } from './doubles/feldera.ts';
import { startKsqlDbDouble } from './doubles/ksqldb.ts';
import { startKurrentDouble } from './doubles/kurrent.ts';
import { listen } from './doubles/listener.ts';
import { startRegistryDouble } from './doubles/registry.ts';
import { filesHolding } from './files-holding.ts';
import { expect, test } from './fixtures.ts';

/** Any escaping of the planted password leaves this part as it is. */
const MARK = 'hunter2';
const PLANTED = `${MARK}"/@\\ %`;
const username = 'ann';

test('no password reaches the window, the log or a file, whether it is taken, refused or repeated', async ({
  open,
  folder,
  temporary,
  kafka,
  topic,
}) => {
  const { addresses, files } = securedListeners();
  const auth = { username, password: PLANTED };
  const claims = [{ alg: 'none' }, { sub: 'alice', exp: Date.now() / 1000 + 3600 }];
  const bearer = `${claims.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')}.`;
  const [ksqlDb, feldera, kurrent, registry, token, parrot] = await Promise.all([
    startKsqlDbDouble({ auth }),
    startFelderaDouble({ apiKey: `apikey:${MARK}` }),
    startKurrentDouble({ secure: true }),
    startRegistryDouble({ auth }),
    listen({ http2: false }, async ({ headers }, response) => {
      if (headers.authorization !== authorizationOf(auth)) response.writeHead(401).end();
      else response.end(JSON.stringify({ access_token: bearer, expires_in: 3600 }));
    }),
    // A server that quotes the credentials in its refusal, as they came and as its own escaping leaves them.
    listen({ http2: false }, async ({ headers: { authorization = '' }, url }, response) => {
      const given = Buffer.from(authorization.replace('Basic ', ''), 'base64').toString();
      const spell = { raw: String, json: JSON.stringify, url: encodeURIComponent }[url.split('/')[1]];
      const message = `Refused ${spell(authorization.startsWith('Basic') ? given : authorization)}`;
      response.writeHead(400).end(JSON.stringify({ message, error_description: message }));
    }),
  ]);
  await kafka.createTopic(topic);
  await kafka.send(topic, [{ value: '{"n":1}' }]);
  await ksqlDb.execute(`CREATE STREAM ${topic} (n INT) WITH (KAFKA_TOPIC='t', VALUE_FORMAT='JSON', PARTITIONS=1);`);
  await feldera.define('p', `CREATE TABLE ${topic} (n INT) WITH ('materialized' = 'true');`, 'Running');
  const event = { id: crypto.randomUUID(), type: 'T', isJson: true, data: Buffer.from('{}'), metadata: Buffer.of() };
  await kurrent.store.append(topic, [event], 'any', new AbortController().signal);

  const { app, page, pageErrors } = await open({ TMPDIR: temporary });
  const heard: string[] = [];
  for (const stream of [app.process().stdout, app.process().stderr]) stream.on('data', (log) => heard.push(`${log}`));
  await app.evaluate(({ BrowserWindow }) => {
    const contents = BrowserWindow.getAllWindows()[0].webContents;
    const send = contents.send.bind(contents);
    globalThis.events = [];
    contents.send = (...message) => globalThis.events.push(JSON.stringify(message)) && send(...message);
  });
  async function call(name, input) {
    const reply = await page.evaluate(([name, input]) => window.riffle.call(name, input), [name, input]);
    heard.push(JSON.stringify(reply));
    return reply;
  }
  /** Gives the phase that it ends in. */
  async function run(connectionId, text, more) {
    const phase = await page.evaluate(
      (input) =>
        new Promise((resolve) => {
          window.riffle.on('run.changed', ({ runId, status: { phase } }) => {
            if (runId === input.runId && ['done', 'live', 'failed', 'waiting'].includes(phase.kind)) resolve(phase);
          });
          window.riffle.call('run.start', input).then((reply) => reply.ok || resolve({ kind: 'failed', ...reply }));
        }),
      { runId: connectionId, connectionId, query: { text, range: EVERYTHING, ...more } },
    );
    heard.push(JSON.stringify(phase));
    await call('run.close', { runId: connectionId });
    return phase.kind;
  }
  let count = 0;
  async function testAndSave(settings, secrets = {}) {
    const form = { connection: { ...settings, id: `c${++count}`, name: `C${count}` }, secrets };
    const check = await call('connection.test', form);
    await call('connection.save', form);
    await call('connection.secrets', { connectionId: form.connection.id });
    return { id: form.connection.id, passed: check.value?.kind === 'ok' };
  }

  const basic = { kind: 'basic', username };
  const sasl = (mechanism) => ({
    kind: 'kafka',
    bootstrap: addresses.sasl,
    sasl: { mechanism, username: USERS.alice.username },
  });
  const oauth = (tokenUrl) => ({ ...sasl(), sasl: { mechanism: 'OAUTHBEARER', clientId: username, tokenUrl } });
  const alice = { sasl: USERS.alice.password };
  const { admin } = kurrent.users;
  const kinds = [
    [
      { ...sasl('PLAIN'), registry: { url: registry.url, auth: basic } },
      { ...alice, registry: PLANTED },
    ],
    [oauth(token.url), { sasl: PLANTED }],
    [{ kind: 'ksqldb', url: ksqlDb.url, auth: basic }, { server: PLANTED }],
    [
      { kind: 'feldera', url: feldera.url, auth: { kind: 'bearer' } },
      { server: feldera.apiKey },
      { feldera: { pipeline: 'p' } },
    ],
    [
      {
        kind: 'kurrent',
        hosts: kurrent.address,
        tls: { caFile: kurrent.files.ca },
        auth: { ...basic, username: 'admin' },
      },
      { server: admin.password },
    ],
  ];
  try {
    for (const [settings, secrets, more] of kinds) {
      const text = `SELECT * FROM ${topic}${settings.kind === 'ksqldb' ? ' EMIT CHANGES' : ''};`;
      const right = await testAndSave(settings, secrets);
      expect([right.passed, await run(right.id, text, more)], heard.slice(-5).join()).toEqual([
        true,
        expect.stringMatching(/done|live/),
      ]);
      for (const name of Object.keys(secrets)) {
        const wrong = await testAndSave(settings, { ...secrets, [name]: `${PLANTED}, mistyped` });
        expect(wrong.passed, `${settings.kind} with a wrong ${name}`).toBe(false);
        if (name === Object.keys(secrets)[0]) expect(await run(wrong.id, text, more)).toBe('failed');
      }
    }

    const nobody = `${LOOPBACK}:${await freePort()}`;
    const withPassword = (address) => `http://${username}:${PLANTED}@${address.replace('http://', '')}`;
    const quoting = ['raw', 'json', 'url'].map((spelling) => `${parrot.url}/${spelling}`);
    const failing = [
      [sasl('SCRAM-SHA-512'), { sasl: PLANTED }],
      [{ ...sasl('PLAIN'), bootstrap: `${username}:${MARK}@${nobody}` }, alice],
      [{ ...sasl('PLAIN'), proxy: { address: `${username}:${PLANTED}@${LOOPBACK}:port` } }, alice],
      [
        { ...sasl('PLAIN'), proxy: { address: nobody, username } },
        { ...alice, proxy: PLANTED },
      ],
      [
        { ...sasl('PLAIN'), tls: { certificateFile: files.ca, keyFile: files.ca } },
        { ...alice, key: PLANTED },
      ],
      [{ kind: 'kurrent', hosts: `${username}:${MARK}@${LOOPBACK}:port` }],
      ...[...quoting, `${LOOPBACK}:port`].flatMap((address) => [
        [{ kind: 'ksqldb', url: withPassword(address) }],
        [{ kind: 'feldera', url: withPassword(address) }],
        [{ ...sasl('PLAIN'), registry: { url: withPassword(address) } }, alice],
        [oauth(withPassword(address))],
      ]),
    ];
    for (const [settings, secrets] of failing) {
      expect((await testAndSave(settings, secrets)).passed, JSON.stringify(settings)).toBe(false);
    }

    for (const text of [
      stringify({ 'bootstrap.servers': nobody, 'sasl.jaas.config': `PlainLoginModule required password="${MARK}` }),
      stringify({
        'security.protocol': 'SASL_SSL',
        'sasl.mechanism': 'PLAIN',
        'sasl.username': username,
        'sasl.password': PLANTED,
      }),
      stringify({ 'schema.registry.url': withPassword(nobody), 'basic.auth.user.info': `${username}:${PLANTED}` }),
    ]) {
      await call('connection.importConfig', { connectionId: 'imported', text });
    }
    await call('files.save', { file: { name: 'remote', path: withPassword(`${nobody}/a.csv`) } });
    await call('activity.exportTo', { address: withPassword(nobody) });
    await call('activity.list', { filter: '', errorsOnly: false });
    await call('queryLog.list', { search: '' });
    await call('workspace.load', {});
    heard.push(...(await app.evaluate(() => globalThis.events)), ...pageErrors, await page.content());
    await app.close();
  } finally {
    await Promise.all([ksqlDb, feldera, kurrent, registry, token, parrot].map((double) => double.stop()));
  }

  const pairs = [`${username}:${PLANTED}`, `admin:${admin.password}`];
  const spellings = [MARK, alice.sasl, admin.password, bearer, ...pairs.map((pair) => btoa(pair).slice(0, 16))];
  expect(heard.filter((text) => text.includes('Bad input') || text.includes('no call named'))).toEqual([]);
  expect(heard.filter((text) => text.includes('Refused ')).length).toBeGreaterThan(0);
  expect(
    heard.filter((text) => spellings.some((spelling) => text.includes(spelling))).map((text) => text.slice(0, 700)),
  ).toEqual([]);
  expect(await filesHolding(folder, ksqlDb.url)).not.toEqual([]);
  for (const spelling of spellings) expect(await filesHolding(folder, spelling)).toEqual([]);
});
