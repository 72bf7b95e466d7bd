import { expect, it } from 'vitest';
import { clausesOf } from './order-by.ts';

function read(query, names = ['a', 'b', 'c']) {
  const program = `CREATE VIEW other AS SELECT 1 AS c ORDER BY c; CREATE VIEW V AS ${query}; -- ORDER BY a`;
  return clausesOf(program, { name: 'v', columns: names.map((name) => ({ name })) });
}

const spelt = ({ column, descending, nullsFirst }) =>
  `${column}${descending ? '-' : '+'}${nullsFirst ? 'first' : 'last'}`;

it.each([
  ['SELECT a, b, c FROM t', ''],
  ['SELECT a, b, c FROM t ORDER BY B DESC, a', '1-last 0+first'],
  ['SELECT a, b, c FROM t order by 3 asc nulls last, "a" desc nulls first LIMIT 5', '2+last 0-first'],
  ['SELECT b AS a, a AS b, c FROM t ORDER BY a', '0+first'],
  ['SELECT b AS a, a b, c FROM t ORDER BY t.a', '1+first'],
  ['SELECT DISTINCT a, COUNT(*) AS b, f(x, y) c FROM t GROUP BY a ORDER BY count(*) DESC, F(x,y)', '1-last 2+first'],
  ['SELECT t.*, x + 1 AS c FROM t ORDER BY x + 1, t.b', '2+first 1+first'],
  ['SELECT a IS DISTINCT FROM x AS a, x AS b, c FROM t ORDER BY x', '1+first'],
  ['(SELECT * FROM t ORDER BY c)', '2+first'],
  ["SELECT * /* a/*.csv */ FROM t // it's all\nORDER BY c", '2+first'],
  ['(SELECT * FROM t ORDER BY a LIMIT 1) UNION (SELECT * FROM u) ORDER BY b', '1+first'],
  ['WITH w AS (SELECT c, b, a FROM t ORDER BY b) SELECT a, b, c FROM w ORDER BY c', '2+first'],
  ["SELECT a, RANK() OVER (ORDER BY b) AS b, 'ORDER BY c' AS c FROM t", ''],
])('reads the order of %s', (query, order) => {
  expect(read(query).order.map(spelt).join(' ')).toBe(order);
  expect(read(query).unsortable).toBeUndefined();
});

it('stops at a term that is no column of the view', () => {
  const { order, unsortable } = read('SELECT a, b, c FROM t ORDER BY b, a + c DESC, c');
  expect([order.map(spelt), unsortable]).toEqual([['1+first'], 'a + c']);
});

it('finds the columns that are grouped by', () => {
  expect(read('SELECT SUM(x) a, y AS b, t.c FROM t GROUP BY c, y, z HAVING a > 1').groups).toEqual([2, 1]);
});
