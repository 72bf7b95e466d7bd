import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { MOVIES_CASE, MOVIES_STATEMENTS } from '../../shared/movies-example.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { printDraft } from '../testbench/drafts.ts';
import { jsonRows, riffleQuery, startRiffle } from './testing/riffle.ts';

const example = (name) => fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));
const exampleText = (name) => readFileSync(example(name), 'utf8').replaceAll('\r\n', '\n');

function riffleTest(content, ...options) {
  const path = join(tempFolder(), 'cases.json');
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify({ tests: content }));
  return startRiffle('test', ...options, path).ended;
}

const statements = [
  "CREATE STREAM s (k STRING KEY, n BIGINT) WITH (KAFKA_TOPIC='s', VALUE_FORMAT='JSON');",
  'CREATE STREAM next AS SELECT k, n + 1 AS n FROM s;',
];
const input = (n) => ({ topic: 's', key: 'a', value: { n } });
const output = (n) => ({ topic: 'NEXT', key: 'a', value: { n } });

describe('riffle test', () => {
  it('prints a line of JSON for each case, with every digit, whatever became of the one before', async () => {
    const tests = [
      { name: 'refused', statements: [statements[0], 'SELECT nope FROM s;'] },
      { name: 'malformed', statements, inputs: [{ value: 1 }] },
      { name: 'exact', statements, inputs: [input('LONG')] },
    ];
    const { status, stdout } = await riffleTest(
      JSON.stringify({ tests }).replace('"LONG"', '9007199254740994'),
      '--json',
    );
    expect(jsonRows(stdout).slice(0, 2)).toMatchObject([
      { name: 'refused', error: expect.stringMatching(/nope/i) },
      { name: 'malformed', error: 'A record needs a "topic", as a string.' },
    ]);
    expect(stdout.split('\n')[2]).toBe(
      '{"name":"exact","outputs":[{"topic":"NEXT","key":"a","value":{"N":9007199254740995},"timestamp":0}]}',
    );
    expect(status).toBe(1);
  });

  it('prints what differs, and fails', async () => {
    const { status, stdout } = await riffleTest([
      { name: 'right', statements, inputs: [input(1)], outputs: [output(2)] },
      { name: 'wrong\u001b', statements, inputs: [input(1)], outputs: [output(3), output(4)] },
      { name: 'refused', statements: ['SELECT 1 +'], expectedException: {} },
      { name: 'accepted', statements, expectedException: {} },
    ]);
    expect(stdout).toBe(`pass  right
FAIL  wrong\\u001b
      NEXT: 1 different, 1 missing
        record 1 differs
          - key "a"  value {"n": 3}
          + key "a"  value {"N": 2}  timestamp 0
            value.n: expected 3, got 2
        record 2 is missing
          - key "a"  value {"n": 4}
pass  refused
FAIL  accepted
      A refusal was expected, but the statements ran.

4 cases: 2 passed, 2 failed
`);
    expect(status).toBe(1);
  });

  it('reads a file with a BOM and CRLF, and lists undecodable records', async () => {
    const text = JSON.stringify({ tests: [{ name: 'n', statements, inputs: [input('x')], outputs: [] }] }, null, 2);
    const { status, stdout } = await riffleTest(`\ufeff${text.replaceAll('\n', '\r\n')}`);
    expect(stdout).toMatch(/^pass {2}n\n {6}undecodable: .+\n\n1 case: 1 passed/);
    expect(status).toBe(0);
  });

  it('tells of inputs that no statement reads', async () => {
    const { stdout } = await riffleTest([{ statements, inputs: [{ ...input(1), topic: 'ss' }] }]);
    expect(stdout).toContain('note: No statement names the topic "ss"');
  });

  it.each([
    ['{"tests": [\r\n  {"name": "é",}\r\n]}', 'Invalid JSON: unexpected "}".\n  at line 2, column 16'],
    ['', 'Invalid JSON: it ends too early.'],
    ['{"cases": []}', 'The file has no "tests".'],
    ['{"tests": []}', '"tests" is empty.'],
    ['{"tests": [{"statements": [], "input": []}]}', 'Did you mean "inputs"?'],
  ])('gives the place and cause of what is wrong with %j', async (text, message) => {
    const { status, stdout, stderr } = await riffleTest(text);
    expect(stdout + stderr).toContain(message);
    expect(status).toBe(1);
  });
});

describe('the movies example', () => {
  it('is the same in examples/ as in the app', () => {
    expect(exampleText('movies.ksql')).toBe(MOVIES_STATEMENTS);
    expect(exampleText('movies.test.json')).toBe(printDraft({ cases: [MOVIES_CASE] }));
  });

  it('gives Drama 1 and Crime 4 on the Sandbox', async () => {
    const { stdout, status } = await riffleQuery(exampleText('movies.ksql'));
    expect(Object.fromEntries(jsonRows(stdout).map(Object.values))).toEqual({ Drama: 1, Crime: 4 });
    expect(status).toBe(0);
  });

  it('passes its test', async () => {
    expect(await startRiffle('test', example('movies.test.json')).ended).toEqual({
      status: 0,
      stdout: `pass  ${MOVIES_CASE.name}\n\n1 case: 1 passed, 0 failed\n`,
      stderr: '',
    });
  });
});
