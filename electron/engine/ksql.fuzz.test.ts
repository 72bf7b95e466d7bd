// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are ksql's variables
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseStatement } from '../../shared/ksql/parser.ts';
import { printStatement } from '../../shared/ksql/printer.ts';
import { splitStatements } from '../../shared/ksql/script.ts';
import { statement } from '../../shared/ksql/testing/statements.ts';
import { withoutSpans } from '../../shared/ksql/testing/trees.ts';
import { fuzzing } from '../../shared/testing/fuzz.ts';
import { mutationsOf, unlessClearlyRefused } from '../../shared/testing/mutations.ts';
import * as editor from '../language/service.ts';
import { describeFunctions } from './functions/catalog.ts';
import { expectEditorToAnswer, RECORDS } from './testing/fuzzing.ts';
import { query } from './testing/query.ts';

const STREAM =
  "CREATE STREAM d (id STRING KEY, k STRING, n BIGINT, x DECIMAL(4, 1), tags ARRAY<STRING>, o STRUCT<w INT>) WITH (KAFKA_TOPIC='t', VALUE_FORMAT='JSON');";
const TABLE =
  "CREATE TABLE e (id STRING PRIMARY KEY, n INT, o MAP<STRING, INT>) WITH (KAFKA_TOPIC='u', FORMAT='JSON');";
const SAMPLES = [
  "SELECT *, n + 1 AS m, o->w, tags[1] FROM t WHERE s LIKE 'R%' ESCAPE '!' AND n NOT IN (1, 2) OR nil IS NULL LIMIT 2;",
  "SELECT CASE WHEN n BETWEEN 1 AND 9 THEN -x ELSE n % 2 END, CAST(n AS DECIMAL(9, 2)), CASE k WHEN 'a' THEN 1 END FROM t;",
  "SELECT STRUCT(a := n, b := ARRAY[1, 2.5]), MAP('p' := k)['p'], EXPLODE(nums), ROWTIME, ROWKEY FROM t;",
  'SELECT TRANSFORM(nums, e => e * n), REDUCE(nums, 0, (a, b) => a + b) FROM t PARTITION BY k;',
  'SELECT k, WINDOWSTART, SUM(n), TOPK(n, 2) FROM t WINDOW TUMBLING (SIZE 5 SECONDS, GRACE PERIOD 1 HOUR) GROUP BY k HAVING COUNT(*) > 0 EMIT FINAL;',
  'SELECT k, AVG(x), COLLECT_SET(s) FROM t WINDOW HOPPING (SIZE 4 SECONDS, ADVANCE BY 2 SECONDS) GROUP BY k EMIT CHANGES;',
  'SELECT k, ok, LATEST_BY_OFFSET(n, 2), MAX(s) FROM t WINDOW SESSION (2 SECONDS) GROUP BY k, ok;',
  'SELECT a.n, b.* FROM t a FULL JOIN u b WITHIN (1 SECOND, 2 SECONDS) GRACE PERIOD 0 SECONDS ON a.k = b.k;',
  `${STREAM} ${TABLE} SELECT d.x * 2, e.o['w'] FROM d LEFT JOIN e ON d.id = e.id;`,
  `${STREAM} CREATE TABLE c WITH (VALUE_FORMAT='DELIMITED') AS SELECT k, SUM(x) AS v FROM d GROUP BY k; SELECT * FROM c WHERE k = 'a';`,
  `${STREAM} INSERT INTO d (id, x, o) VALUES ('z', 1.5, STRUCT(w := 1)); DESCRIBE d; CREATE STREAM f AS SELECT id, o->* FROM d; INSERT INTO f SELECT id, o->w FROM d;`,
  `${TABLE} ALTER TABLE e ADD COLUMN z TIME; SELECT n, COUNT(z) FROM e GROUP BY n; DROP TABLE e; SHOW TABLES;`,
  "DEFINE v = 'n'; CREATE TYPE p AS STRUCT<w INT>; SET 'auto.offset.reset' = 'earliest'; EXPLAIN SELECT ${v}, CAST(o AS p) FROM t;",
];
const VALUES = [
  ...['NULL', 'TRUE', '0', '-1', '2', '2147483647', '-2147483648', '9223372036854775807', '0.5', '1e308', '-1e-320'],
  ...[
    "''",
    "'a'",
    "'😀'",
    "'\\'",
    "'%'",
    "'$1'",
    "'$.a[0]'",
    "'yyyy'",
    "'UTC'",
    "'hex'",
    "'utf8'",
    "'[1,{}]'",
    "'__proto__'",
  ],
  ...['ARRAY[1, NULL]', "ARRAY['a']", "MAP('a' := 1)", 'STRUCT(a := 1)', "TO_BYTES('ff', 'hex')", 'DAYS'],
  ...[
    'FROM_UNIXTIME(n)',
    'FROM_DAYS(2147483647)',
    "CAST('10:00' AS TIME)",
    "CAST('NaN' AS DOUBLE)",
    'e => e',
    '(a, b) => a',
  ],
  ...['k', 's', 'n', 'x', 'ok', 'nil', 'tags', 'nums', 'o'],
];
const ODDITIES = [
  ...VALUES,
  '`',
  '"',
  "'",
  '/*',
  '--',
  '${',
  '\ud800',
  '\0',
  '``',
  '`__proto__`',
  'constructor',
  '1e999',
  '*',
];

const run = (text) => unlessClearlyRefused(text, () => query(text, RECORDS, { written: [] }));

it('runs or clearly refuses a damaged script, and prints what it parses', async () => {
  const property = fc.asyncProperty(mutationsOf(SAMPLES, ODDITIES), fc.nat(), async (text, place) => {
    await run(text);
    await expectEditorToAnswer(editor, text, place);
    for (const span of splitStatements(text)) {
      const tree = await unlessClearlyRefused(text, () => parseStatement(text, span));
      if (tree) expect(withoutSpans(parseStatement(printStatement(tree)))).toEqual(withoutSpans(tree));
    }
  });
  await fc.assert(property, fuzzing(200));
});

it('runs or clearly refuses any statement of the grammar', async () => {
  const property = fc.asyncProperty(statement, async (tree) => void (await run(printStatement(tree))));
  await fc.assert(property, fuzzing(50));
});

it('gives a value or a clear failure for any arguments of any function', async () => {
  const signatures = describeFunctions().flatMap(({ name, signatures }) =>
    signatures.map((signature) => [name, signature.split(', ').length]),
  );
  const calls = fc
    .noBias(fc.constantFrom(...signatures))
    .chain(([name, count]) =>
      fc
        .array(fc.noBias(fc.constantFrom(...VALUES)), { minLength: count, maxLength: count })
        .map((args) => `${name}(${args})`),
    );
  const property = fc.asyncProperty(calls, async (call) => void (await run(`SELECT ${call} FROM t;`)));
  await fc.assert(property, fuzzing(400));
});

it.each(SAMPLES)('starts from a script that runs: %#', async (text) => {
  await query(text, RECORDS, { written: [] });
});
