// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Feldera's secret references look like templates
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { connectorAddition, takesConnector, withAddition } from './add-connector.ts';
import { kafkaOptions } from './kafka-options.ts';
import { exposesSecret } from './secret-references.ts';
import { declarationsOf } from './statements.ts';

const TABLE = 'CREATE TABLE t (id INT);';
const RAW = { name: 'json', updates: 'raw', array: false };
const pairs = (options) => Object.entries(options).map(([key, value]) => ({ key, value }));
const url = (address = 'https://files.example/a.json') => ({ name: 'url_input', url: address });
const kafka = (options = {}, name = 'kafka_input') => ({
  name,
  topic: 'scans',
  startFrom: 'earliest',
  options: pairs({ 'bootstrap.servers': 'b:9092', ...options }),
});

function add(program, transport, { name = '', format = RAW } = {}) {
  const target = declarationsOf(program).find((each) => takesConnector(each, transport.name));
  return withAddition(program, connectorAddition(program, target, { name, transport, format }));
}

/** Read apart from the code under test: the literal by SQL's rule, and then its JSON. */
function connectorsIn(program) {
  const [, literal] = /'connectors' = '((?:[^']|'')*)'/.exec(program);
  return JSON.parse(literal.replaceAll("''", "'"));
}
const configIn = (program) => connectorsIn(program).at(-1).transport.config;
const outline = (program) => program.replace(/\{\s+"name".*\}/s, '{…}').replace(/\s+/g, ' ');

describe('declarations', () => {
  it('finds tables and views, and nothing in comments, strings or other statements', () => {
    const program = `\uFEFF-- CREATE TABLE no (a INT);
      /* from /data/*.csv */ create table Scans (kg DECIMAL(5, 2), note VARCHAR DEFAULT '; CREATE TABLE x (') ; // it's
      CREATE TYPE p AS (x INT); CREATE LOCAL VIEW l AS SELECT 1;
      CREATE MATERIALIZED VIEW "Per ""Depot" (n) WITH ('a' = 'it''s') AS WITH c AS (SELECT 1) SELECT * FROM c;
      CREATE TABLE unfinished (a INT`;
    const found = declarationsOf(program);
    expect(found).toMatchObject([
      { kind: 'table', name: 'scans', caseSensitive: false },
      { kind: 'view', name: 'l', modifier: 'LOCAL' },
      { kind: 'view', name: 'Per "Depot', withClause: { properties: [{ key: 'a', value: "it's" }] } },
    ]);
    expect(program.slice(found[2].query.start, found[2].query.end)).toBe('WITH c AS (SELECT 1) SELECT * FROM c');
    expect(found.map((each) => takesConnector(each, 'kafka_output'))).toEqual([false, false, true]);
  });
});

describe('where a connector goes', () => {
  it.each([
    ['CREATE TABLE t (id INT) /* c */;', "CREATE TABLE t (id INT) WITH ( 'connectors' = '[{…}]' ) /* c */;"],
    [
      "CREATE TABLE t (id INT) WITH ('a' = 'b' -- c\n)",
      "CREATE TABLE t (id INT) WITH ('a' = 'b', 'connectors' = '[{…}]' -- c )",
    ],
    [
      "CREATE TABLE t (id INT) with ('connectors'='[ ]', 'a'='b')",
      "CREATE TABLE t (id INT) with ('connectors'='[{…} ]', 'a'='b')",
    ],
    [
      `CREATE TABLE t (id INT) WITH ('connectors' = '[{"x":9007199254740993,"y":"'']"} ] ');`,
      `CREATE TABLE t (id INT) WITH ('connectors' = '[{"x":9007199254740993,"y":"'']"}, {…} ] ');`,
    ],
  ])('into %s', (program, expected) => {
    expect(outline(add(program, url()))).toBe(expected);
  });

  it("puts a sink before a view's AS, with the program's line breaks", () => {
    const format = { name: 'json', updates: 'insert_delete', array: true };
    const query = 'AS WITH c AS (SELECT 1) SELECT * FROM c;';
    const program = add(`${TABLE}\r\nCREATE VIEW v (n) ${query}`, kafka({}, 'kafka_output'), { format });
    expect(outline(program)).toBe(`${TABLE} CREATE VIEW v (n) WITH ( 'connectors' = '[{…}]' ) ${query}`);
    expect(program).not.toMatch(/[^\r]\n/);
    expect(connectorsIn(program)).toEqual([
      {
        name: 'kafka-out',
        transport: { name: 'kafka_output', config: { topic: 'scans', 'bootstrap.servers': 'b:9092' } },
        format: { name: 'json', config: { update_format: 'insert_delete', array: true } },
      },
    ]);
  });

  it('gives a second connector a name of its own', () => {
    const program = add(add(TABLE, url()), url(), { format: { name: 'csv', delimiter: '\t', headers: true } });
    expect(connectorsIn(program)).toMatchObject([
      { name: 'url-in' },
      { name: 'url-in-2', format: { name: 'csv', config: { delimiter: '\t', headers: true } } },
    ]);
  });

  it("writes librdkafka's options as text, and Feldera's own as JSON", () => {
    const start = '{"offsets": [9007199254740993]}';
    const program = add(TABLE, kafka({ 'fetch.min.bytes': '10', include_offset: 'true', start_from: start }));
    expect(configIn(program)).toMatchObject({ 'fetch.min.bytes': '10', include_offset: true });
    expect(program).toContain(`"start_from": ${start}`);
  });

  it.each([
    ["CREATE TABLE t (id INT) WITH ('connectors' = '[{]');", url(), 'not a JSON array'],
    ['CREATE TABLE t (id INT) WITH (a = 1);', url(), 'WITH clause of t'],
    [`CREATE TABLE t (id INT) WITH ('connectors' = '[{"name":"a"}]');`, url(), 'already has a connector named a'],
    [TABLE, url('file:///a.json'), 'Enter the URL'],
    [TABLE, { ...kafka(), topic: 'a b' }, "A topic's name"],
    [TABLE, kafka({ 'bootstrap.servers': ' ' }), 'needs bootstrap.servers'],
    [TABLE, kafka({ topic: 'x' }), 'topic is set twice'],
    [TABLE, kafka({ 'sasl.password=pw': '' }), /^Option 2 needs a name such as client\.id\.$/],
    [TABLE, kafka({ partitions: '1], "x": [2' }), 'takes partitions as JSON'],
    [TABLE, kafka({ fault_tolerance: '{"consumer_options":{"sasl.password":"pw"}}' }), 'holds a secret'],
    [TABLE, kafka({ headers: '[{"key":"api-token","value":"pw"}]' }), 'holds a secret'],
    ['CREATE VIEW v AS SELECT 1;', kafka({}, 'kafka_output'), 'cannot write bare rows'],
  ])('refuses bad input %#', (program, transport, message) => {
    expect(() => add(program, transport, { name: 'a' })).toThrow(message);
  });

  it('keeps any text as text, through JSON and SQL, however many are added', () => {
    const awkward = fc.constantFrom("'", '"', '\\', ']', "]');", '--', '/*', '//', '\n', '\0', '\ud800', '$&', '${a}');
    const text = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 2 })) });
    const values = fc.array(
      text.filter((value) => !exposesSecret(value)),
      { minLength: 1, maxLength: 3 },
    );
    const rest = '\nCREATE VIEW v AS SELECT * FROM t;';
    const property = fc.property(values, (texts) => {
      const named = texts.map((value, index) => ({ name: `${index}${value}.`, value }));
      let program = TABLE + rest;
      for (const { name, value } of named) program = add(program, kafka({ 'client.id': value }), { name });
      const read = connectorsIn(program).map(({ name, transport }) => ({ name, value: transport.config['client.id'] }));
      expect(read).toEqual(named);
      expect(declarationsOf(program).map(({ name }) => name)).toEqual(['t', 'v']);
      expect(program.endsWith(`]'\n);${rest}`)).toBe(true);
    });
    fc.assert(property, { seed: 8, numRuns: 200 });
  });
});

describe('secrets', () => {
  it.each([
    ['sasl.password', 'hunter2'],
    ['SASL.Password', '${env:hunter2'],
    ['ssl.key.password', 'hunter2'],
    ['ssl.key.pem', 'hunter2'],
    ['ssl_key', 'hunter2'],
    ['sasl.oauthbearer.client.secret', 'hunter2'],
    ['sasl.oauthbearer.config', 'hunter2'],
    ['sasl.jaas.config', 'hunter2'],
    ['sasl.oauthbearer.token.endpoint.url', 'https://me:hunter2@idp.example/token'],
    ['sasl.oauthbearer.extensions', 'cluster=a,token=hunter2'],
    ['bootstrap.servers', 'a:9092,me:hunter2@b:9092'],
  ])('writes a reference for %s', (key, value) => {
    const program = add(TABLE, kafka({ [key]: value }));
    expect(program).not.toContain('hunter2');
    expect(configIn(program)[key]).toBe(`\${secret:kubernetes:t-kafka-in/${key.toLowerCase().replace(/[._]/g, '-')}}`);
  });

  it.each([
    'https://me:hunter2@files.example/a',
    'https://me:12/hunter2@files.example/a',
    'https://files.example/a?x=1&X-Amz-Signature=hunter2',
    'https://files.example/a#access%5Ftoken=hunter2',
    'https://files.example/a?from=https://other.example/b&sig=hunter2',
  ])('writes a reference for the whole of %s', (address) => {
    expect(configIn(add(TABLE, url(address)))).toEqual({ path: '${secret:kubernetes:t-url-in/path}' });
  });

  it('leaves references, and what is no secret, as typed', () => {
    const options = {
      'sasl.password': '${env:KAFKA_PASSWORD}',
      'sasl.username': 'me@corp.example',
      'ssl.key.location': '/etc/key.pem',
      'sasl.oauthbearer.token.endpoint.url': 'https://idp.example:8443/token',
    };
    expect(configIn(add(TABLE, kafka(options)))).toMatchObject(options);
    const path = "https://files.example/@me/it's.json?page=2";
    expect(configIn(add(TABLE, url(path)))).toEqual({ path });
  });

  it.each([
    [{}, {}],
    [{ tls: {} }, { 'security.protocol': 'SSL' }],
    [
      { sasl: { mechanism: 'SCRAM-SHA-512', username: 'me' }, secrets: { sasl: 'hunter2' } },
      {
        'security.protocol': 'SASL_PLAINTEXT',
        'sasl.mechanism': 'SCRAM-SHA-512',
        'sasl.username': 'me',
        'sasl.password': '${secret:kubernetes:prod-eu/sasl-password}',
      },
    ],
    [
      { tls: { caFile: '/ca.pem', certificateFile: '/me.p12' } },
      {
        'security.protocol': 'SSL',
        'ssl.ca.pem': '${secret:kubernetes:prod-eu/ssl-ca-pem}',
        'ssl.certificate.pem': '${secret:kubernetes:prod-eu/ssl-certificate-pem}',
        'ssl.key.pem': '${secret:kubernetes:prod-eu/ssl-key-pem}',
      },
    ],
    [
      { tls: {}, sasl: { mechanism: 'AWS_MSK_IAM', region: 'eu-west-1' } },
      { 'security.protocol': 'SASL_SSL', 'sasl.mechanism': 'OAUTHBEARER', region: 'eu-west-1' },
    ],
  ])('fills the options from a connection with %j', (settings, expected) => {
    const options = kafkaOptions({ kind: 'kafka', name: 'Prod (EU)', bootstrap: 'a:1,b:2', ...settings });
    expect(options).toEqual(pairs({ 'bootstrap.servers': 'a:1,b:2', ...expected }));
  });
});
