import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RiffleError } from '../../errors.ts';
import { tokenize } from '../lexer.ts';
import { parseStatement } from '../parser.ts';
import { printStatement } from '../printer.ts';
import { statement } from '../testing/statements.ts';

function errorOf(text, span?) {
  try {
    parseStatement(text, span);
  } catch (error) {
    return error;
  }
  return undefined;
}

/** The error must lie on what «» marks, in a statement that is not the first of its text. */
function refusal(marked) {
  const text = `other;\n${marked}`;
  const bare = text.replace(/[«»]/g, '');
  const error = errorOf(bare, { start: 7, end: bare.length });
  expect(error.span).toEqual({ start: text.indexOf('«'), end: text.indexOf('»') - 1 });
  return { code: error.code, words: `${error.message} ${error.hint}` };
}

describe('a syntax error', () => {
  it.each([
    ['SELECT a FROM t GROUP «a»', 'Expected BY, but found "a".'],
    ['SELECT a FROM t «WHERE»', 'Expected an expression after "WHERE".'],
    ['SELECT a FROM t WHERE a AND «LIMIT» 5', 'Expected an expression, but found "LIMIT".'],
    ['SELECT «\u200b»a FROM t', 'invisible character U+200B'],
    ['«SELEC» * FROM t', 'Did you mean SELECT?'],
    ['SELECT a «FORM» t', 'Did you mean FROM?'],
    ['SELECT a FROM t «wher» a > 1', 'Did you mean WHERE?'],
    ['SELECT a FROM t WHERE a «ADN» b', 'Did you mean AND?'],
    ['SELECT a FROM t WINDOW «TUMBLNG» (SIZE 1 DAY)', 'Did you mean TUMBLING?'],
    ['SELECT a FROM t WINDOW TUMBLING (SIZE «10s»)', 'a whole number and a unit'],
    ['SELECT a FROM t WINDOW HOPPING (SIZE 1 DAY«)»', 'ADVANCE BY'],
    ["SELECT «'a FROM t»\nLIMIT 1", 'string is never closed'],
    ['SELECT «`a FROM t»', 'quoted name is never closed'],
    ['SELECT a FROM t «/* note»', 'comment is never closed'],
    ['SELECT a FROM t WHERE a = «‘»x’', 'curly quote'],
    ['SELECT a FROM t WHERE a «==» 1', 'single "="'],
    ['SELECT a FROM t WHERE a «=>» b', '>='],
    ['SELECT a FROM t WHERE a «&&» b', 'Write AND'],
    ['SELECT a FROM t WHERE a NOT «NULL»', 'IS NOT NULL'],
    ['SELECT a FROM t WHERE (a = «1»', 'do not pair up'],
    ['SELECT a.b«.»c FROM t', '->'],
    ['SELECT a«,» FROM t', 'comma has nothing after it'],
    ['SELECT a FROM t GROUP BY a«,» EMIT CHANGES', 'comma has nothing after it'],
    ['SELECT a FROM t GROUP BY a «WHERE» b', 'WHERE is out of place'],
    ['SELECT a FROM t «ORDER BY» a', 'no ORDER BY'],
    ['«SELECT DISTINCT» a FROM t', 'GROUP BY'],
    ['SELECT «COUNT(DISTINCT» a) FROM t', 'COUNT_DISTINCT'],
    ['SELECT a «WHERE» b', 'add FROM'],
    ['SELECT * «FROM»', 'the name of a topic'],
    ['SELECT a FROM t «SELECT» b FROM t', 'with ";"'],
    ['SELECT a, «from» FROM t', '`from`'],
    ['SELECT a AS «select» FROM t', '`select`'],
    ['SELECT a FROM t WHERE a IN «(SELECT» * FROM u)', 'subqueries'],
    ['SELECT «case» FROM t', '`case`'],
    ['SELECT «distinct» FROM t', '`distinct`'],
    ["SELECT a FROM t WHERE «when» = 'x'", '`when`'],
    ['SELECT * FROM «page-views» LIMIT 1', '`page-views`'],
    ['SELECT * FROM «2024.logs.v1»;', '`2024.logs.v1`'],
    ["SELECT * FROM «'a b'»", '`a b`'],
    ['SELECT a FROM t LIMIT «9007199254740993»', 'too large'],
    ['CREATE STREAM s (a INT, «from» INT)', '`from`'],
    ['CREATE STREAM s (a INT «b» INT)', 'comma missing'],
    ['CREATE STREAM s (a DECIMAL«)»', 'DECIMAL(10, 2)'],
    ['CREATE STREAM s (a INT «(KEY)»)', 'no brackets'],
    ['CREATE TABLE t (a INT) AS «SELECT a FROM s»', 'Remove the list of columns'],
    ['CREATE SOURCE TABLE t AS «SELECT a FROM s»', 'Remove SOURCE'],
    ['CREATE TABLE t «SELECT» a FROM s', 'AS before SELECT'],
    ['CREATE TABLE t AS SELECT a FROM s GROUP BY a «WHERE» b', 'WHERE is out of place'],
    ['SELECT a FROM t GROUP BY «a AND b»', 'Separate keys with commas'],
    ['SELECT a FROM t PARTITION BY («a = 1», b)', 'needs brackets'],
    ['SELECT «a + b»->* FROM t', 'needs brackets'],
    ['SELECT f(a«->*») FROM t', 'SELECT list'],
    ['SELECT a - «INTERVAL 1» HOUR FROM t', 'TIMESTAMPSUB'],
    ["SELECT «DECIMAL 'ten'» FROM t", 'not a decimal number'],
    ['SELECT MAP(a«,» 1) FROM t', ':='],
    ['SELECT ARRAY[1«,»] FROM t', 'comma has nothing after it'],
    ['SELECT * FROM a JOIN «page-views» ON c', '`page-views`'],
    ['SELECT * FROM a JOIN b «WHERE» c', 'Expected WITHIN or ON'],
    ['SELECT * FROM a JOIN b «WITHN» 1 DAY ON c', 'Did you mean WITHIN?'],
    ['SELECT * FROM a JOIN b ON c «WITHIN» 1 DAY', 'before ON'],
    ['SELECT * FROM a «OUTER JOIN» b ON c', 'FULL OUTER'],
    ['SELECT a FROM t WINDOW SESSION («SIZE» 1 DAY)', 'only a gap'],
    ['«DESCRIB» s', 'Did you mean DESCRIBE?'],
    ['SHOW «STREAM»', 'STREAMS'],
    ['EXPLAIN «INSERT INTO s VALUES (1)»', 'no query to explain'],
    ['DEFINE n = «1»', 'always text'],
    ['CREATE STREAM s WITH (kafka_topic=«"t"»)', 'single quotes'],
  ])('explains %j', (marked, words) => {
    expect(refusal(marked)).toEqual({ code: 'SYNTAX', words: expect.stringContaining(words) });
  });

  it.each([
    ['«DECIMAL(2, 3)»', 'INVALID_QUERY'],
    ['«DECIMAL(0, 0)»', 'INVALID_QUERY'],
    ['«DECIMAL(1000000, 0)»', 'LIMIT'],
    ['STRUCT<a INT, «A» INT>', 'INVALID_QUERY'],
  ])('refuses the type %s', (type, code) => {
    expect(refusal(`CREATE STREAM s (a ${type})`).code).toBe(code);
  });

  it.each([
    ['«CREATE SINK CONNECTOR» c WITH (a=1)', 'connectors'],
    ['«CREATE SOURCE CONNECTOR» c WITH (a=1)', 'connectors'],
    ['«DESCRIBE CONNECTOR c»', 'connectors'],
    ['«SHOW CONNECTORS»', 'connectors'],
    ['«SHOW PROPERTIES»', 'properties'],
    ['«ASSERT» TOPIC t', 'ASSERT'],
    ['«print» t', 'PRINT'],
    ["«RUN SCRIPT» 'a.sql'", 'RUN SCRIPT'],
    ['«PAUSE» q', 'PAUSE'],
    ["SELECT a «AT TIME ZONE» 'UTC' FROM t", 'AT TIME ZONE'],
  ])('names what is unsupported in %s', (marked, construct) => {
    const words = expect.stringMatching(`does not support .*${construct}`);
    expect(refusal(marked)).toEqual({ code: 'UNSUPPORTED', words });
  });

  it('is all that a damaged statement or random text can throw', () => {
    const damaged = fc.tuple(statement, fc.nat(), fc.nat(), fc.nat(2)).map(([tree, from, to, removed]) => {
      const text = printStatement(tree);
      const words = tokenize(text).map(({ span }) => text.slice(span.start, span.end));
      return words.toSpliced(to % words.length, removed, words[from % words.length]).join(' ');
    });
    fc.assert(
      fc.property(fc.oneof(damaged, fc.string({ unit: 'binary' }), fc.string()), (text) => {
        const error = errorOf(text);
        fc.pre(error !== undefined);
        expect(error).toBeInstanceOf(RiffleError);
        expect(error.span.start).toBeGreaterThanOrEqual(0);
        expect(error.span.end).toBeLessThanOrEqual(text.length);
        expect(error.message).not.toMatch(/undefined|something else/);
      }),
      { seed: 2, numRuns: 1000 },
    );
  });
});
