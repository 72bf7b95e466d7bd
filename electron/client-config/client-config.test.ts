import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'dot-properties';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { parseClientConfig, readConfigFile } from './client-config.ts';

const parse = (...lines) => parseClientConfig(lines.join('\n'));
const messages = (config) => config.problems.map(({ message, blocking }) => (blocking ? `! ${message}` : message));
const jaas = (options, module = 'plain.PlainLoginModule') =>
  `sasl.jaas.config=org.apache.kafka.common.security.${module} required ${options}`;
const PLAIN = ['security.protocol=SASL_SSL', 'sasl.mechanism=PLAIN'];
const OAUTH = ['security.protocol=SASL_SSL', 'sasl.mechanism=OAUTHBEARER'];

describe('reads the style of', () => {
  it('Confluent Cloud', () => {
    expect(
      parse(
        '# Kafka',
        'bootstrap.servers=pkc-1.example.com\\:9092',
        ...PLAIN,
        jaas("username='KEY' password='a/b+c==';"),
        'ssl.endpoint.identification.algorithm=https',
        'acks=all',
        'session.timeout.ms=45000',
        'schema.registry.url=https\\://psrc-1.example.com',
        'basic.auth.credentials.source=USER_INFO',
        'basic.auth.user.info=SRKEY:x:y/z',
      ),
    ).toEqual({
      settings: {
        kind: 'kafka',
        bootstrap: 'pkc-1.example.com:9092',
        tls: {},
        sasl: { mechanism: 'PLAIN', username: 'KEY' },
        registry: { url: 'https://psrc-1.example.com', auth: { kind: 'basic', username: 'SRKEY' } },
      },
      secrets: { sasl: 'a/b+c==', registry: 'x:y/z' },
      unused: ['acks', 'session.timeout.ms'],
      problems: [],
    });
  });

  it('Event Hubs, in a file and in a command', () => {
    const password = 'Endpoint=sb://ns.example.net/;SharedAccessKeyName=Root;SharedAccessKey=a+b=';
    const expected = {
      settings: { sasl: { username: '$ConnectionString' } },
      secrets: { sasl: password },
      problems: [],
    };
    expect(parse(...PLAIN, jaas(`username="$ConnectionString" password="${password}";`))).toMatchObject(expected);
    expect(
      parse(`kcat -X ${PLAIN.join(' -X ')} -X sasl.username='$ConnectionString' -X "sasl.password=${password}"`),
    ).toMatchObject(expected);
  });

  it('Aiven for kcat', () => {
    const { settings, secrets } = parse(
      'metadata.broker.list=a:1,b:2',
      'security.protocol=ssl',
      'ssl.key.location=C:\\new\\service.key',
      'ssl.certificate.location=service.cert',
      'ssl.ca.location=ca.pem',
      'schema.registry.url=https://avnadmin:pw@a:3',
    );
    expect(settings).toEqual({
      kind: 'kafka',
      bootstrap: 'a:1,b:2',
      tls: { caFile: 'ca.pem', certificateFile: 'service.cert', keyFile: 'C:\\new\\service.key' },
      registry: { url: 'https://a:3', auth: { kind: 'basic', username: 'avnadmin' } },
    });
    expect(secrets).toEqual({ registry: 'pw' });
  });

  it.each([
    [
      'sasl.mechanism = AWS_MSK_IAM',
      'sasl.client.callback.handler.class = software.amazon.msk.auth.iam.IAMClientCallbackHandler',
    ],
    [
      'sasl.mechanism=OAUTHBEARER',
      'sasl.login.callback.handler.class=software.amazon.msk.auth.iam.IAMOAuthBearerLoginCallbackHandler',
    ],
  ])('MSK with %s', (...lines) => {
    const config = parse(
      'bootstrap.servers=b-1.x.c2.kafka.us-gov-west-1.amazonaws.com:9098',
      'security.protocol = SASL_SSL',
      'sasl.jaas.config = software.amazon.msk.auth.iam.IAMLoginModule required awsProfileName=dev awsRoleArn="arn:aws:iam::1:role/r" awsDebugCreds=true;',
      ...lines,
    );
    expect(config.settings.sasl).toEqual({
      mechanism: 'AWS_MSK_IAM',
      region: 'us-gov-west-1',
      profile: 'dev',
      roleArn: 'arn:aws:iam::1:role/r',
    });
    expect(messages(config)).toEqual(['Not used from sasl.jaas.config: awsDebugCreds.']);
  });

  it('Strimzi, with PKCS#12 stores', () => {
    const { settings, secrets, unused } = parse(
      'security.protocol: SSL',
      ...['truststore', 'keystore'].flatMap((store) => [
        `ssl.${store}.location=C:\\\\certs\\\\${store}.p12`,
        `ssl.${store}.password ${store}-pw`,
        `ssl.${store}.type=PKCS12`,
      ]),
    );
    expect(settings.tls).toEqual({ caFile: 'C:\\certs\\truststore.p12', certificateFile: 'C:\\certs\\keystore.p12' });
    expect([secrets, unused]).toEqual([{ key: 'keystore-pw', trustStore: 'truststore-pw' }, []]);
  });

  const module = 'oauthbearer.OAuthBearerLoginModule';
  const endpoint = 'sasl.oauthbearer.token.endpoint.url=https://login/token';
  it.each([
    [
      "Kafka's",
      endpoint,
      jaas('\\\r\n  clientId="app" \\\r\n  clientSecret="pw" scope="a b" extension_pool="p";', module),
    ],
    [
      "Strimzi's",
      jaas(
        'oauth.token.endpoint.uri="https://login/token" oauth.client.id="app" oauth.client.secret="pw" oauth.scope="a b" oauth.sasl.extension.pool="p" ;',
        module,
      ),
    ],
    [
      "librdkafka's",
      endpoint,
      ...['method=oidc', 'client.id=app', 'client.secret=pw', 'scope=a b', 'extensions=pool=p'].map(
        (line) => `sasl.oauthbearer.${line}`,
      ),
    ],
  ])('%s OAuth', (_, ...lines) => {
    const { settings, ...rest } = parse(...OAUTH, ...lines);
    expect(settings.sasl).toEqual({
      mechanism: 'OAUTHBEARER',
      tokenUrl: 'https://login/token',
      clientId: 'app',
      scope: 'a b',
      extensions: { pool: 'p' },
    });
    expect(rest).toEqual({ secrets: { sasl: 'pw' }, unused: [], problems: [] });
  });

  it('a kcat command', () => {
    const { settings, secrets, unused } = parse(
      '$ kcat -Cb a:1 -t orders -r http://sr:8081 \\',
      '  -Xsecurity.protocol=sasl_plaintext -X sasl.mechanisms=SCRAM-SHA-256 \\',
      '  -X sasl.username=me -X sasl.password=a\\ b"\\$c\\d" -X fetch.wait.max.ms=5 | grep -b other',
    );
    expect(settings).toEqual({
      kind: 'kafka',
      bootstrap: 'a:1',
      sasl: { mechanism: 'SCRAM-SHA-256', username: 'me' },
      registry: { url: 'http://sr:8081' },
    });
    expect([secrets, unused]).toEqual([{ sasl: 'a b$c\\d' }, ['fetch.wait.max.ms']]);
  });
});

it.each([
  ['a kcat config', (password) => [`sasl.password=${password}`, ...PLAIN]],
  ['a kcat config with Java keys', (password) => [`sasl.password=${password}`, ...PLAIN, 'ssl.truststore.type=PEM']],
  [
    'a command',
    (password) => [`kcat -X ${PLAIN.join(' -X ')} -X 'sasl.password=${password.replaceAll("'", "'\\''")}'`],
  ],
  [
    'a Java file',
    (password) => [
      ...PLAIN,
      stringify({ 'sasl.jaas.config': `X required username="u" password="${password.replace(/["\\]/g, '\\$&')}";` }),
    ],
  ],
])('takes any password unaltered from %s', (_, write) => {
  const unit = fc.constantFrom(...'\\\\\\"\'nu0 #!=:;$`|&é🔑/*');
  const passwords = fc.string({ unit, minLength: 1 }).filter((text) => text === text.trim());
  fc.assert(
    fc.property(passwords, (password) => {
      expect(parse(...write(password)).secrets).toEqual({ sasl: password });
    }),
    { seed: 4, numRuns: 300 },
  );
});

it.each([
  [['security.protocol=SASL_SSL', 'sasl.mechanism=GSSAPI'], '! Kerberos (GSSAPI) is not supported.'],
  [['security.protocol=SASL_SSL', jaas('username="u" password="hush";')], '! sasl.mechanism is missing'],
  [['bootstrap.servers=a', 'sasl.password=hush'], '! There are TLS or SASL keys, but no security.protocol'],
  [[...PLAIN, jaas('username="u" password="hu"sh";')], '! sasl.jaas.config cannot be read.'],
  [[...PLAIN, jaas(''), 'username="u"', 'password="hush";'], '! sasl.jaas.config cannot be read.'],
  [[...OAUTH, jaas('oauth.refresh.token="hush";')], '! Of the ways to get an OAuth token'],
  [['security.protocol=SSL', 'ssl.keystore.key=-----BEGIN hush'], '! ssl.keystore.key holds PEM text'],
  [['security.protocol=SSL', 'ssl.truststore.location=/a.jks'], 'ssl.truststore.location seems to be a JKS file'],
  [['security.protocol=SSL', 'ssl.endpoint.identification.algorithm='], 'Riffle always verifies'],
  [['security.protocol=SSL', 'enable.ssl.certificate.verification=false'], 'Riffle always verifies'],
  [
    [...PLAIN, jaas("username='u' password='{{ CLUSTER_API_SECRET }}';")],
    'password in sasl.jaas.config holds a placeholder',
  ],
  [[`kcat -X ${PLAIN.join(' -X ')} -X sasl.password="$hush"`], 'sasl.password is left out'],
  [['kcat -F prod.conf -L'], 'The file after -F was not read.'],
  [['schema.registry.url=http://sr', 'basic.auth.user.info=u:hush\\n'], 'basic.auth.user.info is left out'],
])('says what it cannot do with %j, and quotes no secret', (lines, message) => {
  const config = parse(...lines);
  expect(messages(config)[0]?.slice(0, message.length)).toBe(message);
  expect(JSON.stringify(config)).not.toContain('hush');
});

it('does not show a stray line as a key', () => {
  expect(parse('bootstrap.servers=a', 'hunter2', 'my.pass', 'c2VjcmV0==').unused).toEqual([]);
});

it.each([
  ['', 'no connection settings'],
  ['{"brokers": ["a:1"]}', 'no connection settings'],
  ['security.protocol=SASL_SSL # prod', 'a value that Kafka does not know'],
  ["kcat -b a -X sasl.password='x", 'never closed'],
  ['#'.repeat(2 ** 20 + 1), 'client config size'],
])('refuses bad text %#', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

it("gives a registry's credentials to no other registry", () => {
  const registryOf = (text, registry) => {
    const { settings, secrets } = parseClientConfig(`bootstrap.servers=a\n${text}`, { registry });
    return [settings.registry.url, secrets.registry];
  };
  const own = 'basic.auth.user.info=u:pw';
  expect(registryOf(own, 'https://b')).toEqual(['https://b', 'pw']);
  expect(registryOf(`${own}\nschema.registry.url=https://b/`, 'https://b')).toEqual(['https://b', 'pw']);
  expect(registryOf(`${own}\nschema.registry.url=https://a`, 'https://b')).toEqual(['https://b', undefined]);
});

it('reads a file with a BOM and CRLF, and names the cause for one in UTF-16', async () => {
  const path = join(tempFolder(), 'client.properties');
  const text = '\ufeffbootstrap.servers=a:1 \r\n\r\nsecurity.protocol=SSL\r\n';
  writeFileSync(path, text);
  expect(parse(await readConfigFile(path)).settings).toEqual({ kind: 'kafka', bootstrap: 'a:1', tls: {} });
  writeFileSync(path, text, 'utf16le');
  await expect(readConfigFile(path)).rejects.toThrow('is not UTF-8 text');
});
