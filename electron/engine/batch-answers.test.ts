import { describe, it } from 'vitest';
import { type Comparison, expectDuckDbAnswer } from './testing/duckdb.ts';

const TABLES = ['TABLE', 'TABLE', 'TABLE'] as const;
const STREAMS = ['STREAM', 'STREAM', 'STREAM'] as const;
const STREAM_AND_TABLES = ['STREAM', 'TABLE', 'TABLE'] as const;
/** Longer than any record lags, and far shorter than a history, so that state expires and nothing is late. */
const GRACE = 'GRACE PERIOD 25 MILLISECONDS';

const same = (kinds, sql): Comparison => ({ kinds, ksql: sql, sql });

/** An inner join counts its left rows, and an outer one those that it keeps. */
function unmatched(type, on) {
  const lonely = { INNER: 'b.id IS NULL', LEFT: 'b.id IS NULL', RIGHT: 'a.id IS NULL', FULL: 'a.id + b.id IS NULL' };
  return `SELECT COUNT(*) FROM a FULL JOIN b ON ${on} WHERE ${lonely[type]}`;
}

/** Sessions by `key`: a record starts one unless it follows another within the gap. */
function sessionsOf(from, key, gap) {
  return `
    SELECT key, MIN(ts) AS since, MAX(ts), COUNT(*) AS records, COALESCE(SUM(n), 0), MAX(n) FROM (
      SELECT *, SUM(starts) OVER (PARTITION BY key ORDER BY ts) AS session FROM (
        SELECT ${key} AS key, ts, n, COALESCE(ts - LAG(ts) OVER (PARTITION BY ${key} ORDER BY ts) > ${gap}, true)::INT AS starts
        FROM ${from} WHERE ${key} IS NOT NULL))
    GROUP BY key, session`;
}

const SESSION_COLUMNS =
  'ref, WINDOWSTART AS since, WINDOWEND AS till, COUNT(*) AS records, SUM(n) AS total, MAX(n) AS most';

/** The row that `b` had for a record of `a` at its time. Of updates in one millisecond, the last counts. */
const B_AS_OF = `LATERAL (
  FROM (FROM history h WHERE h.source = 'b' AND h.id = a.ref AND h.ts <= a.ts ORDER BY h.seq DESC LIMIT 1)
  WHERE NOT deleted) b ON true`;

const COMPARISONS: Record<string, Comparison> = {
  'a table': same(TABLES, 'SELECT id, ref, n FROM a'),
  'a table filter': same(TABLES, 'SELECT id, n * 2 FROM a WHERE n > 1 OR ref = 0'),
  'a table aggregate, whose emptied groups stay': {
    kinds: TABLES,
    ksql: 'SELECT ref, COUNT(*), COUNT(n), SUM(n) FROM a GROUP BY ref',
    sql: `SELECT ref, COUNT(id), COUNT(n), COALESCE(SUM(n), 0)
          FROM (SELECT DISTINCT ref FROM history WHERE source = 'a' AND NOT deleted AND ref IS NOT NULL)
          LEFT JOIN a USING (ref) GROUP BY ref`,
  },
  'a table aggregate with WHERE and HAVING': same(
    TABLES,
    'SELECT n % 2, COUNT(*), SUM(n) FROM a WHERE n > 0 GROUP BY n % 2 HAVING SUM(n) > 4',
  ),

  ...Object.fromEntries(
    ['INNER', 'LEFT', 'RIGHT', 'FULL'].flatMap((type) => {
      const tables = `FROM a ${type} JOIN b ON a.id = b.id`;
      const near = 'a.ref = b.ref AND b.ts BETWEEN a.ts - 3 AND a.ts + 9';
      return [
        [
          `table ${type} JOIN table`,
          { ...same(TABLES, `SELECT a.id, b.id, a.n, b.n ${tables}`), unmatchedSql: unmatched(type, 'a.id = b.id') },
        ],
        [
          `a filter of table ${type} JOIN table`,
          same(TABLES, `SELECT a.n, b.n ${tables} WHERE a.n IS NULL OR b.n IS NULL OR a.n > b.n`),
        ],
        [
          `stream ${type} JOIN stream`,
          {
            kinds: STREAMS,
            ksql: `SELECT a.seq, b.seq FROM a ${type} JOIN b WITHIN (3 MILLISECONDS, 9 MILLISECONDS) ${GRACE} ON a.ref = b.ref`,
            sql: `SELECT a.seq, b.seq FROM a ${type} JOIN b ON ${near}`,
            unmatchedSql: unmatched(type, near),
          },
        ],
      ];
    }),
  ),

  ...Object.fromEntries(
    ['INNER', 'LEFT'].flatMap((type) => {
      const referring = `FROM a ${type} JOIN b ON a.ref = b.id`;
      const unmatchedSql = unmatched(type, 'a.ref = b.id');
      return [
        [`a foreign-key ${type} JOIN`, { ...same(TABLES, `SELECT a.id, a.n, b.id, b.n ${referring}`), unmatchedSql }],
        [
          `an aggregate of a foreign-key ${type} JOIN`,
          same(
            TABLES,
            `SELECT b.ref, COUNT(*) ${referring} WHERE b.ref IS NOT NULL GROUP BY b.ref HAVING COUNT(*) > 0`,
          ),
        ],
        [
          `stream ${type} JOIN table, as of each record`,
          {
            kinds: STREAM_AND_TABLES,
            ksql: `SELECT a.seq, b.seq ${referring}`,
            sql: `SELECT a.seq, b.seq FROM a ${type} JOIN ${B_AS_OF}`,
            inOrder: true,
          },
        ],
        [
          `stream ${type} JOIN table, as it is now`,
          { ...same(STREAM_AND_TABLES, `SELECT a.seq, b.seq ${referring}`), unmatchedSql, currentState: true },
        ],
      ];
    }),
  ),

  ...Object.fromEntries(
    [
      'JOIN b ON a.id = b.id JOIN c ON a.id = c.id',
      'LEFT JOIN b ON a.id = b.id FULL JOIN c ON a.id = c.id',
      'RIGHT JOIN b ON a.id = b.id LEFT JOIN c ON b.id = c.id',
      'FULL JOIN b ON a.id = b.id LEFT JOIN c ON a.id = c.id',
      'JOIN b ON a.ref = b.id LEFT JOIN c ON a.id = c.id',
      'LEFT JOIN b ON a.ref = b.id LEFT JOIN c ON b.ref = c.id',
      'FULL JOIN b ON a.id = b.id JOIN c ON b.ref = c.id',
    ].map((joins) => [`three tables: a ${joins}`, same(TABLES, `SELECT a.seq, b.seq, c.seq FROM a ${joins}`)]),
  ),
  'three tables, where a column that stands for the key is NULL': {
    kinds: TABLES,
    ksql: 'SELECT a.seq, b.seq, c.seq FROM a LEFT JOIN b ON a.id = b.id JOIN c ON b.id = c.id',
    sql: 'SELECT a.seq, b.seq, c.seq FROM a LEFT JOIN b ON a.id = b.id JOIN c ON a.id = c.id',
  },
  'a stream and two tables': {
    ...same(STREAM_AND_TABLES, 'SELECT a.seq, b.seq, c.seq FROM a JOIN b ON a.ref = b.id LEFT JOIN c ON b.ref = c.id'),
    currentState: true,
  },
  'three streams, where a pair has the later of its times': {
    kinds: STREAMS,
    ksql: `SELECT a.seq, b.seq, c.seq FROM a JOIN b WITHIN 9 MILLISECONDS ${GRACE} ON a.id = b.id
           LEFT JOIN c WITHIN 5 MILLISECONDS ${GRACE} ON b.ref = c.ref`,
    sql: `SELECT a.seq, b.seq, c.seq FROM a JOIN b ON a.id = b.id AND ABS(a.ts - b.ts) <= 9
          LEFT JOIN c ON b.ref = c.ref AND ABS(GREATEST(a.ts, b.ts) - c.ts) <= 5`,
  },

  'sessions that never close': {
    kinds: STREAMS,
    ksql: `SELECT ${SESSION_COLUMNS} FROM a WINDOW SESSION (15 MILLISECONDS) GROUP BY ref`,
    sql: sessionsOf('a', 'ref', 15),
  },
  'sessions that close': {
    kinds: STREAMS,
    ksql: `SELECT ${SESSION_COLUMNS} FROM a WINDOW SESSION (15 MILLISECONDS, ${GRACE}) GROUP BY ref`,
    sql: sessionsOf('a', 'ref', 15),
  },
  'a filter of a derived table of sessions': {
    kinds: STREAMS,
    ksql: `CREATE TABLE visits AS SELECT ${SESSION_COLUMNS} FROM a WINDOW SESSION (15 MILLISECONDS) GROUP BY ref;
           SELECT ref, WINDOWSTART, WINDOWEND, records, total, most FROM visits WHERE records < 3`,
    sql: `FROM (${sessionsOf('a', 'ref', 15)}) WHERE records < 3`,
  },

  'an aggregate of an aggregate of a derived stream': {
    kinds: STREAMS,
    ksql: `CREATE STREAM kept AS SELECT ref, n + 1 AS m FROM a WHERE n > -3 PARTITION BY ref;
           CREATE TABLE totals AS SELECT ref, COUNT(*) AS records, SUM(m) AS total FROM kept GROUP BY ref;
           SELECT records, COUNT(*), SUM(total) FROM totals GROUP BY records HAVING COUNT(*) > 0`,
    sql: `SELECT records, COUNT(*), SUM(total)
          FROM (SELECT COUNT(*) AS records, SUM(n + 1) AS total FROM a WHERE n > -3 AND ref IS NOT NULL GROUP BY ref)
          GROUP BY records`,
  },
  'a join of a derived filter and a derived aggregate': {
    kinds: TABLES,
    ksql: `CREATE TABLE large AS SELECT * FROM a WHERE n > 0;
           CREATE TABLE counts AS SELECT ref, COUNT(*) AS uses FROM b GROUP BY ref HAVING COUNT(*) > 0;
           SELECT large.n, counts.uses FROM large FULL JOIN counts ON large.id = counts.ref`,
    sql: `SELECT large.n, counts.uses FROM (FROM a WHERE n > 0) large
          FULL JOIN (SELECT ref, COUNT(*) AS uses FROM b WHERE ref IS NOT NULL GROUP BY ref) counts ON large.id = counts.ref`,
  },
  'an aggregate of a derived foreign-key join': {
    kinds: TABLES,
    ksql: `CREATE TABLE pairs AS SELECT a.id AS id, b.id AS parent, b.n AS n FROM a JOIN b ON a.ref = b.id;
           SELECT parent, COUNT(*), COUNT(n) FROM pairs GROUP BY parent HAVING COUNT(*) > 0`,
    sql: 'SELECT b.id, COUNT(*), COUNT(b.n) FROM a JOIN b ON a.ref = b.id GROUP BY b.id',
  },
  'a stream joined with a table that is derived from it': {
    kinds: STREAMS,
    ksql: `CREATE TABLE counts AS SELECT id, COUNT(*) AS uses FROM a GROUP BY id;
           SELECT a.seq, counts.uses FROM a LEFT JOIN counts ON a.ref = counts.id`,
    sql: 'SELECT seq, uses FROM a LEFT JOIN (SELECT id, COUNT(*) AS uses FROM a GROUP BY id) counts ON a.ref = counts.id',
    currentState: true,
  },
  'windows of a derived join of streams': {
    kinds: STREAMS,
    ksql: `CREATE STREAM pairs AS SELECT a.id AS id, b.seq AS seq FROM a JOIN b WITHIN 9 MILLISECONDS ${GRACE} ON a.id = b.id;
           SELECT id, WINDOWSTART, COUNT(*), SUM(seq) FROM pairs WINDOW TUMBLING (SIZE 20 MILLISECONDS) GROUP BY id`,
    sql: `SELECT a.id, GREATEST(a.ts, b.ts) // 20 * 20, COUNT(*), SUM(b.seq)
          FROM a JOIN b ON a.id = b.id AND ABS(a.ts - b.ts) <= 9 GROUP BY ALL`,
  },
};

describe.each(['declared', 'inferred'] as const)("with %s columns, the result is DuckDB's", (columns) => {
  it.each(Object.entries(COMPARISONS))('for %s', (_, comparison) => expectDuckDbAnswer(comparison, columns));
});
