import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitStatements } from '../../../shared/ksql/script.ts';
import { stepsOf } from './steps.ts';

const steps = (text, more = {}) => stepsOf({ text, ...more }, async () => []);
const sent = async (text, more) => (await steps(text, more)).map((step) => [step.kind, step.sent.text]);

describe('a script for a server', () => {
  it.each([
    ['select * from s', ['query']],
    ['/* SELECT */ DROP STREAM s;', ['write']],
    ['SHOW STREAMS; -- ;\rDROP STREAM s;', ['read', 'write']],
    ["SELECT 'a\\'; DROP STREAM s; --';", ['query', 'write']],
    ["SELECT ';DROP' AS `a;b` FROM s;", ['query']],
    ['SHOW /* /* */ ; DROP STREAM s; -- */', ['read', 'write']],
    ['SHOW CONNECTORS; ASSERT TOPIC t; PRINT t; PAUSE q; SELEC 1', ['read', 'read', 'query', 'write', 'write']],
    [`DEFINE v = 'TERMINATE'; \${v} q;`, ['setting', 'write']],
  ])('classes %j', async (text, kinds) => {
    expect((await steps(text)).map(({ kind }) => kind)).toEqual(kinds);
  });

  it.each(["SHOW 'x; DROP STREAM s;", 'SHOW /* ; DROP STREAM s;', 'SHOW `x; DROP STREAM s;'])(
    'refuses %j, which a server might split otherwise',
    (text) => expect(steps(text)).rejects.toMatchObject({ code: 'SYNTAX' }),
  );

  it.each([
    ["SELECT '--\n' FROM s --\nWHERE n > 1;", 'query', "SELECT '--\n' FROM s -- \nWHERE n > 1;"],
    ["SHOW STREAMS --\n'\n; DROP STREAM s; --';", 'read', "SHOW STREAMS -- \n'\n; DROP STREAM s; --';"],
  ])('lets no empty comment hide the next line of %j from a server', async (text, kind, expected) => {
    expect(await sent(text)).toEqual([[kind, expected]]);
  });

  it('keeps a value to one token', async () => {
    const variables = { n: '-5', s: "x'; DROP STREAM s; --", bad: 's; DROP STREAM s' };
    expect(await sent(`SELECT 1 -\${n}, '\${s}' /* \${bad} */ FROM t`, { variables })).toEqual([
      ['query', `SELECT 1 - -5, 'x''; DROP STREAM s; --' /* \${bad} */ FROM t;`],
    ]);
    await expect(steps(`DESCRIBE \${bad};`, { variables })).rejects.toMatchObject({ code: 'SYNTAX' });
  });

  it('never sends two statements as one read', async () => {
    const pieces = ["'", '`', '"', '-', '/', '*', ';', '\n', ' ', '$', `\${v}`, 'DROP', '1'];
    const soup = fc.array(fc.constantFrom(...pieces), { maxLength: 10 }).map((parts) => parts.join(''));
    const holds = async (tail, v) => {
      for (const step of await steps(`SHOW ${tail}`, { variables: { v } }).catch(() => [])) {
        expect(splitStatements(step.sent.text)).toHaveLength(1);
        expect(step.settings.variables).toBeUndefined();
      }
    };
    await fc.assert(fc.asyncProperty(soup, soup, holds), { seed: 5, numRuns: 1500 });
  });

  it('carries settings on, and takes nothing else from before the chosen statement', async () => {
    const before = "CREATE STREAM x; SET 'a'='1'; SET 'b'='2'; UNSET 'a'; DEFINE t = 's'; SELEC;\n";
    const text = `${before}SELECT * FROM \${t};`;
    const properties = { a: '0', 'ksql.streams.auto.offset.reset': 'latest' };
    const chosen = await steps(text, { span: { start: before.length, end: text.length }, properties });
    expect(chosen.map((step) => [step.sent.text, step.settings.properties])).toEqual([
      ['SELECT * FROM s;', { a: '0', b: '2', 'auto.offset.reset': 'latest' }],
    ]);
  });

  it("finds a place of the text sent in the user's", async () => {
    const text = `SHOW TABLES;\nSELECT \${c}, oops FROM s`;
    const { sent } = (await steps(text, { variables: { c: 'a_long_name' } }))[1];
    const typed = (word) => {
      const at = sent.text.indexOf(word);
      const { start, end } = sent.locate({ start: at, end: at + word.length });
      return text.slice(start, end);
    };
    expect(['SELECT', 'a_long_name', 'long', 'oops', 's;'].map(typed)).toEqual([
      'SELECT',
      `\${c}`,
      `\${c}`,
      'oops',
      's',
    ]);
  });
});
