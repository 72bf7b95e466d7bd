import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../shared/limits.ts';
import { EVERYTHING } from '../../shared/range.ts';
import { recordRun } from './recording.ts';

/** Records into a double of the log. */
function record(request) {
  const lines = [];
  const log = { add: (query) => lines.push(query), end: (_, end) => lines.push(end) };
  return { lines, tell: recordRun(log, { id: 's', name: 'S', settingsKey: 'k' }, { range: EVERYTHING, ...request }) };
}

const spanOf = (text, part) => ({ start: text.indexOf(part), end: text.indexOf(part) + part.length });

it('records the first end of a run, and takes closing for stopping', () => {
  const [done, closed] = [record({ text: 'SELECT 1' }), record({ text: 'SELECT 2' })];
  done.tell({ phase: { kind: 'done' }, rowCount: 3 });
  closed.tell({ phase: { kind: 'live' }, rowCount: 7 });
  for (const { tell } of [done, closed]) tell(undefined);
  expect(done.lines).toMatchObject([
    { outcome: 'running', settingsKey: 'k' },
    { outcome: 'done', rows: 3 },
  ]);
  expect(closed.lines[1]).toMatchObject({ outcome: 'stopped', rows: 7 });
});

it.each([
  ['ksql', "DEFINE a = 'b'; SELECT 1 FROM t;\nSELECT 2 FROM t; DROP TYPE c;", 'SELECT 2 FROM t;', "DEFINE a = 'b';\n"],
  ['fluent', "const n = 2\nconst m = 3\nfrom('a')\nfrom('b').take(n)", "from('b').take(n)", 'const n = 2;\n'],
  ['datalog', '[:find ?a :where [?a]] [:find ?b :where [?b]]', '[:find ?b :where [?b]]', undefined],
])('keeps of a %s tab only what was run, and what that needs', (language, text, chosen, preamble) => {
  expect(record({ language, text, span: spanOf(text, chosen) }).lines[0]).toMatchObject({ text: chosen, preamble });
});

it('leaves out a very long query, but not a short one in a long tab', () => {
  const text = `SELECT '${'x'.repeat(LIMITS.historyQueryLength.max)}'; SELECT 2;`;
  expect(record({ text }).lines).toEqual([]);
  expect(record({ text, span: spanOf(text, 'SELECT 2;') }).lines).toMatchObject([{ text: 'SELECT 2;' }]);
});

// biome-ignore-start lint/suspicious/noTemplateCurlyInString: ksql's variables
describe('secrets', () => {
  it.each([
    { text: "CREATE SOURCE CONNECTOR c WITH ('connection.password' = 'it''s hunter2');" },
    { text: 'CREATE TABLE t (a INT) WITH (\'connectors\' = \'[{"sasl.password": "hunter2"}]\');' },
    { text: "CREATE SINK CONNECTOR c WITH ('aws.account.key' = 'hunter2', connection.url = 'db;pw:hunter2');" },
    { text: "set('ssl.key.password', 'hunter2')", language: 'fluent' },
    { text: 'from(\'t\').where(r => r.apiKey === "hunter2")', language: 'fluent' },
    { text: "createStream('s', { saslJaasConfig: `hunter2` })", language: 'fluent' },
    { text: '[:find ?e :where [?e :password "hunter2"]]', language: 'datalog' },
    { text: "SELECT 'postgres://ann:hunter2@db.example/x', 'https://a.example/f?sig=hunter2' -- pwd=hunter2" },
    { text: "SELECT * FROM t WHERE h = 'Bearer hunter2hunter2'" },
    { text: "DEFINE p = 'hunter2'; SET 'ssl.key.password' = '${p}';" },
    { text: "SET 'ssl.key.password' = '${p}';", variables: { P: 'hunter2' } },
    { text: "from('t').where(r => r.token === param('t'))", language: 'fluent', variables: { t: 'hunter2' } },
    { text: 'SELECT 1', variables: { api_token: 'hunter2' } },
    { text: 'SELECT 1', properties: { 'sasl.jaas.config': 'hunter2' } },
  ])('are masked in %j', (request) => {
    const [query] = record(request).lines;
    expect(query.masked).toBe(true);
    expect(JSON.stringify(query)).not.toContain('hunter2');
  });

  const USE = "CREATE SOURCE CONNECTOR c WITH ('connection.password'='${pw}');";
  it.each([
    ["DEFINE pw='hunter22';", "DEFINE pw='hunter22';", {}, { text: "DEFINE pw='***';" }],
    ["DEFINE pw='hunter22'; SHOW CONNECTORS;", 'SHOW CONNECTORS;', {}, { preamble: "DEFINE pw='***';\n" }],
    [
      "DEFINE a='hunter22'; DEFINE b='${a}'; DEFINE pw='${b}';",
      "DEFINE a='hunter22';",
      {},
      { text: "DEFINE a='***';" },
    ],
    [
      'SHOW CONNECTORS;',
      'SHOW CONNECTORS;',
      { pw: 'hunter22', n: '1' },
      { settings: { variables: { pw: '***', n: '1' } } },
    ],
    ["SHOW CONNECTORS; SET 'a.password'='hunter22';", 'SHOW CONNECTORS;', {}, { masked: undefined }],
  ])('are known by a later statement, in %s when %s is run', (start, chosen, variables, logged) => {
    const text = `${start} ${USE}`;
    expect(record({ text, span: spanOf(text, chosen), variables }).lines[0]).toMatchObject(logged);
  });

  it('are masked in an error that quotes them', () => {
    const { lines, tell } = record({ text: "SET 'a.password' = 'hunter2';" });
    tell({ phase: { kind: 'failed', error: { message: 'Bad value hunter2.' } } });
    expect(lines[1].error).toBe('Bad value ***.');
  });

  it.each([
    "SELECT token, 'a' FROM t WHERE tokens = 'b' AND page = 'https://shop.example/cart?step=2'",
    "SELECT * FROM o JOIN p ON o.id = p.id WHERE o.key = 'x' AND p.url = '/cart'",
    "SET 'ssl.key.password' = '${p}';",
  ])('are not found in %s', (text) => {
    expect(record({ text }).lines[0]).toMatchObject({ text, masked: undefined });
  });
});
// biome-ignore-end lint/suspicious/noTemplateCurlyInString: as above
