import { expect, it } from 'vitest';
import { fileOption, jsonRows, riffleQuery } from '../../cli/testing/riffle.ts';
import { CHUNK_ROWS } from './chunk.ts';

// Only the built program has threads. They get the second chunk and those after it, all but the last.
it('keeps the types, fields and faults that other threads come upon', async () => {
  const lines = Array(3 * CHUNK_ROWS + 1).fill('{"a":{"n":1}}');
  lines[1.5 * CHUNK_ROWS] = '{"a":{"n":0.125}}';
  lines[1.5 * CHUNK_ROWS + 1] = '{"a":{"n":5},}';
  lines[2.5 * CHUNK_ROWS] = '{"a":{"n":7},"a":{"n":1,"late":"\\u00e9"}}';
  const sql = 'SELECT count(*) AS records, sum(a.n) AS total, max(a.late) AS late FROM t';
  const { stdout, stderr } = await riffleQuery('--lang', 'sql', ...fileOption('t', lines), sql);
  expect(jsonRows(stdout)).toEqual([{ records: lines.length - 1, total: lines.length - 2 + 0.125, late: 'é' }]);
  expect(stderr).toContain(`line ${1.5 * CHUNK_ROWS + 2}`);
});
