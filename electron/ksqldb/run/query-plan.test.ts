import { describe, expect, it } from 'vitest';
import { chartOf } from '../../charts/testing/charts.ts';
import { RunReport } from '../../results/run-report.ts';
import { StoredResult } from '../../runs/stored-result.ts';
import { planQuery } from './query-plan.ts';
import { beginResult } from './result-writers.ts';
import { stepsOf } from './steps.ts';

const key = (name) => ({ name, role: 'key' });
const SOURCES = {
  S: { kind: 'STREAM', fields: [key('K')] },
  T: { kind: 'TABLE', fields: [key('ID'), { name: 'V' }] },
  PAIRS: { kind: 'TABLE', fields: [key('a b'), key('B')] },
  W: {
    kind: 'TABLE',
    fields: [key('K')],
    windowType: 'HOPPING',
    statement:
      'CREATE TABLE W AS SELECT K, COUNT(*) N FROM S WINDOW HOPPING (SIZE 2 SECONDS, ADVANCE BY 1 SECOND) GROUP BY K;',
  },
};

async function planned(text) {
  const server = { describe: async (name) => SOURCES[name] };
  const context = {
    server,
    sink: new StoredResult(() => {}),
    report: new RunReport(),
    signal: new AbortController().signal,
  };
  const [step] = await stepsOf({ text }, async () => []);
  const plan = await planQuery(step, context);
  const begin = (names) =>
    beginResult(
      plan,
      names.split(',').map((name) => ({ name, type: { kind: 'BIGINT' } })),
      context,
    );
  return { plan, begin, ...context };
}

describe("a table's key", () => {
  it.each([
    ['v, id AS x FROM t', '', 'V,X', [1]],
    ['* FROM t', '', 'ID,V', [0]],
    ['*, v AS id2 FROM pairs', '', 'a b,B,V,ID2', [0, 1]],
    ['v AS id FROM t', 'ID AS RIFFLE_KEY_1', 'ID,RIFFLE_KEY_1', [1]],
    ['b FROM pairs', '`a b` AS RIFFLE_KEY_1', 'B,RIFFLE_KEY_1', [1, 0]],
    ['* FROM t x JOIN pairs p ON x.v = p.b', '', 'X_V,X_ID,P_B', [1]],
    ['u.id FROM t LEFT JOIN t u ON t.v = u.id', 't.ID AS RIFFLE_KEY_1', 'U_ID,RIFFLE_KEY_1', [1]],
    ['COUNT(*), ucase(S.k) FROM s GROUP BY UCASE(k)', '', 'A,B', [1]],
    ['k, COUNT(*) FROM s GROUP BY k, `k`', '`k` AS RIFFLE_KEY_1', 'K,N,RIFFLE_KEY_1', [0, 2]],
    ['k, COUNT(*) FROM s WINDOW TUMBLING (SIZE 1 HOUR) GROUP BY k', 'WINDOWSTART', 'K,N,WINDOWSTART', [2, 0]],
    [
      'windowstart ws, k FROM s WINDOW SESSION (1 HOUR) GROUP BY k',
      'WINDOWSTART, WINDOWEND',
      'WS,K,WINDOWSTART,WINDOWEND',
      [2, 1, 3],
    ],
    ['windowstart AS windowstart, k FROM w', '', 'WINDOWSTART,K', [0, 1]],
    ['* FROM w', '', 'K,WINDOWSTART,WINDOWEND,N', [1, 0]],
  ])('of SELECT %s', async (query, added, header, indexes) => {
    const { plan } = await planned(`SELECT ${query} EMIT CHANGES;`);
    expect(plan.sent.text).toBe(`SELECT ${added ? query.replace(' FROM', `, ${added} FROM`) : query} EMIT CHANGES;`);
    expect(plan.table.key.parts.map((find) => find(header.split(',')))).toEqual(indexes);
  });

  it('is added ahead of a comment, is hidden, and keeps apart numbers that a double would merge', async () => {
    const { plan, begin, sink } = await planned('SELECT v -- FROM\nFROM t EMIT CHANGES;');
    expect(plan.sent.text).toBe('SELECT v, ID AS RIFFLE_KEY_1 -- FROM\nFROM t EMIT CHANGES;');
    const [one, other] = ['9007199254740993', '9007199254740992'].map((text) => ({ kind: 'number', text }));
    begin('V,RIFFLE_KEY_1')({
      rows: [
        [1, one],
        [2, other],
        [3, 7],
        [4, one],
        [null, 7],
        [null, 8],
      ],
      tombstones: [4],
    });
    expect(sink.columns.map(({ name }) => name)).toEqual(['V']);
    expect(sink.rows(0, 9).map(({ cells }) => cells)).toEqual([[null], [2], [4]]);
  });

  it("gives a windowed table's pull query a chart", async () => {
    const { begin, sink } = await planned('SELECT * FROM w;');
    begin('K,WINDOWSTART,WINDOWEND,N')({
      rows: [
        [1, 0, 2000, 5],
        [1, 1000, 3000, 6],
      ],
      tombstones: [],
    });
    expect(sink.shape.window).toMatchObject({ sizeMs: 2000, advanceMs: 1000 });
    expect(await chartOf(sink)).toMatchObject({ measure: 'N', times: [0, 1000], series: [{ values: [5, 6] }] });
  });

  it.each(['SELECT * FROM t FULL JOIN t u ON t.id = u.id EMIT CHANGES;', 'SELECT NEW SYNTAX ! EMIT CHANGES;'])(
    'is not guessed for %s',
    async (text) => {
      const { plan, begin, sink, report } = await planned(text);
      begin('A')({ rows: [[1], [1], [1]], tombstones: [2] });
      expect(plan).toMatchObject({ endless: true, sent: { text } });
      expect(sink.rows(0, 9).map(({ cells }) => cells)).toEqual([[1], [1], [1, true]]);
      expect(report.notices).toEqual([expect.stringContaining('$deleted')]);
    },
  );
});
