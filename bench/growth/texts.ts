import { type GrowthCase, linesOf, listOf, objectOf, type Work } from './case.ts';

const declare = (name: string, columns: string): string =>
  `CREATE STREAM ${name} (${columns}) WITH (KAFKA_TOPIC='t', VALUE_FORMAT='JSON');`;
const select = (items: string, rest = ''): Work => ({ text: `SELECT ${items} FROM t ${rest};` });
const fluent = (text: string): Work => ({ language: 'fluent', text });
const sql = (text: string): Work => ({ language: 'sql', text });
const datalog = (text: string): Work => ({ language: 'datalog', text });
const inEditor = (work: Work): Work => ({ ...work, inEditor: true });
const columns = (size: number): string => listOf(size, (n) => `c${n}`);
const typedColumns = (size: number): string => listOf(size, (n) => `c${n} INT`);
const declarations = (size: number): Work => ({
  text: `${linesOf(size, (n) => declare(`s${n}`, 'a INT'))} SELECT * FROM s0;`,
});
const constants = (size: number): Work =>
  fluent(`${linesOf(size, (n) => `const k${n} = ${n};`)} from('t').select(t => t.a + k0)`);

/** The query grows. */
export const TEXT_CASES: Readonly<Record<string, GrowthCase>> = {
  'IN list': [50_000, (size) => select('a', `WHERE a IN (${listOf(size, String)})`)],
  'IN list of texts': [50_000, (size) => select('a', `WHERE s IN (${listOf(size, (n) => `'${n}'`)})`)],
  'OR chain': [20_000, (size) => select('a', `WHERE ${listOf(size, (n) => `a = ${n}`, ' OR ')}`)],
  'AND chain': [20_000, (size) => select('a', `WHERE ${listOf(size, (n) => `s <> '${n}'`, ' AND ')}`)],
  'CASE branches': [30_000, (size) => select(`CASE ${listOf(size, (n) => `WHEN a = ${n} THEN ${n}`, ' ')} END`)],
  'selected expressions': [20_000, (size) => select(listOf(size, (n) => `a + ${n}`))],
  'selected fields': [10_000, (size) => ({ ...select(columns(size)), content: objectOf(size) })],
  'absent fields': [10_000, (size) => ({ ...select(listOf(size, (n) => `absent_${n}`)), content: objectOf(size) })],
  aggregates: [10_000, (size) => select(`s, ${listOf(size, (n) => `SUM(a + ${n})`)}`, 'GROUP BY s')],
  'grouping keys': [
    5_000,
    (size) => ({ ...select(`${columns(size)}, COUNT(*)`, `GROUP BY ${columns(size)}`), content: objectOf(size) }),
  ],
  arguments: [50_000, (size) => select(`CONCAT(${listOf(size, () => 's')})`)],
  'array elements': [100_000, (size) => select(`ARRAY[${listOf(size, String)}]`)],
  'map entries': [40_000, (size) => select(`MAP(${listOf(size, (n) => `'k${n}' := ${n}`)})`)],
  'struct fields': [40_000, (size) => select(`STRUCT(${listOf(size, (n) => `f${n} := ${n}`)})`)],
  'nested calls': [150, (size) => select(listOf(100, () => `${'ABS('.repeat(size)}a${')'.repeat(size)}`))],
  'nested aggregate': [
    150,
    (size) =>
      select(`s, ${listOf(100, (n) => `${'ABS('.repeat(size)}SUM(a + ${n})${')'.repeat(size)}`)}`, 'GROUP BY s'),
  ],
  'quotes in a literal': [400_000, (size) => select(`'${"''".repeat(size)}'`)],
  comments: [100_000, (size) => select(`${'/* a */ '.repeat(size)}a`)],
  'declared columns': [20_000, (size) => ({ text: `${declare('d', typedColumns(size))} SELECT * FROM d;` })],
  'declared members': [
    20_000,
    (size) => ({
      text: `${declare('d', `o STRUCT<${typedColumns(size)}>`)} SELECT * FROM d;`,
      content: `{"o":${objectOf(size)}}`,
    }),
  ],
  'derived columns': [
    5_000,
    (size) => ({
      text: `CREATE STREAM d AS SELECT ${columns(size)} FROM t; SELECT * FROM d;`,
      content: objectOf(size),
    }),
  ],
  declarations: [1_000, declarations],
  'derived streams': [
    1_000,
    (size) => ({ text: `${linesOf(size, (n) => `CREATE STREAM s${n} AS SELECT a FROM t;`)} SELECT * FROM s0;` }),
  ],
  'chain of streams': [
    90,
    (size) => ({
      text: `${linesOf(size, (n) => `CREATE STREAM s${n + 1} AS SELECT a FROM ${n ? `s${n}` : 't'};`)} SELECT * FROM s${size};`,
    }),
  ],
  inserts: [
    10_000,
    (size) => ({
      text: `CREATE STREAM d (a INT) WITH (KAFKA_TOPIC='d', VALUE_FORMAT='JSON', PARTITIONS=1);
        ${linesOf(size, (n) => `INSERT INTO d VALUES (${n});`)}`,
    }),
  ],
  variables: [1_000, (size) => ({ text: `${linesOf(size, (n) => `DEFINE v${n} = '1';`)} SELECT a FROM t;` })],
  'Fluent constants': [20_000, constants],
  'Fluent fields': [20_000, (size) => fluent(`from('t').select(t => ({ ${listOf(size, (n) => `f${n}: t.a`)} }))`)],
  'Fluent list': [100_000, (size) => fluent(`from('t').where(t => [${listOf(size, String)}].includes(t.a))`)],
  'Fluent interface': [
    20_000,
    (size) => fluent(`interface T { ${listOf(size, (n) => `c${n}: number`)} }\nfrom<T>('t')`),
  ],
  'SQL IN list': [30_000, (size) => sql(`SELECT a FROM t WHERE a IN (${listOf(size, String)})`)],
  'SQL columns': [10_000, (size) => sql(`SELECT ${listOf(size / 2, (n) => `a + ${n}`)} FROM t`)],
  'Datalog inputs': [
    100_000,
    (size) => datalog(`[:find ?e :in $ [?a ...] :where [?e :t/a ?a]] [${listOf(size, String)}]`),
  ],
  'Datalog clauses': [
    1_500,
    (size) => datalog(`[:find ?a :where [?e :t/a ?a] ${listOf(size, (n) => `[(> ?a -${n})]`)}]`),
  ],
  'editor, statements': [10_000, (size) => inEditor({ text: linesOf(size, (n) => `SELECT a + ${n} FROM t;`) })],
  'editor, wrong statements': [5_000, (size) => inEditor({ text: linesOf(size, (n) => `SELECT ${n} FORM t;`) })],
  'editor, declarations': [1_000, (size) => inEditor(declarations(size))],
  'editor, columns': [20_000, (size) => inEditor(select(columns(size)))],
  'editor, Fluent constants': [3_000, (size) => inEditor(constants(size))],
  'editor, Fluent statements': [2_000, (size) => inEditor(fluent(linesOf(size, () => "from('t').select(t => t.a)")))],
  'editor, SQL': [20_000, (size) => inEditor(sql(linesOf(size, (n) => `SELECT a + ${n} FROM t;`)))],
  'editor, Datalog': [10_000, (size) => inEditor(datalog(linesOf(size, () => '[:find ?a :where [?e :t/a ?a]]')))],
};
