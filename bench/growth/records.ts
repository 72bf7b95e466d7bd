import { type GrowthCase, linesOf, listOf, objectOf, type Work } from './case.ts';

const ALL = 'SELECT * FROM t;';
const SPAN = 1000;

/** Record n has the time `time(n)`, by default n seconds. */
function timed(text: string, size: number, time = (n: number): number => n * SPAN): Work {
  return { text, timeField: 'ts', content: linesOf(size, (n) => `{"k":"k${n}","one":"k","a":${n},"ts":${time(n)}}`) };
}

const scattered = (size: number) => (n: number) => ((n * 7919) % size) * SPAN;
const of = (expression: string, value: unknown): Work => ({
  text: `SELECT ${expression} FROM t;`,
  content: JSON.stringify({ v: value }),
});
const numbers = (size: number): number[] => Array.from({ length: size }, (_, n) => (n * 7919) % size);
const csv = (content: string): Work => ({ text: ALL, extension: 'csv', content });
const perKey = (aggregate: string): GrowthCase => [
  200_000,
  (size) => timed(`SELECT one, ${aggregate} FROM t GROUP BY one;`, size),
];
const windowed = (window: string): string => `SELECT one, COUNT(*) FROM t WINDOW ${window} GROUP BY one;`;
const joined = (key: string): string =>
  `SELECT l.a FROM t l JOIN t2 r WITHIN 1 SECOND GRACE PERIOD 1000 DAYS ON l.${key} = r.${key};`;
const wideLines = (size: number): string => linesOf(100, () => objectOf(size));
const ownFields = (size: number): string => linesOf(size, (n) => `{"a":1,"o":{"c${n}":1}}`);

/** The records grow, or there are more of them. */
export const RECORD_CASES: Readonly<Record<string, GrowthCase>> = {
  groups: [300_000, (size) => timed('SELECT k, COUNT(*) FROM t GROUP BY k;', size)],
  'long keys': [
    2_000,
    (size) => ({
      text: 'SELECT k, COUNT(*) FROM t GROUP BY k;',
      content: linesOf(size, (n) => `{"k":"${'k'.repeat(17_000)}${n + size}"}`),
    }),
  ],
  'tumbling windows': [200_000, (size) => timed(windowed('TUMBLING (SIZE 1 SECOND)'), size)],
  'open windows': [
    200_000,
    (size) => timed(windowed('TUMBLING (SIZE 1 SECOND, GRACE PERIOD 1000 DAYS)'), size, scattered(size)),
  ],
  'windows per record': [
    5_000,
    (size) => timed(windowed(`HOPPING (SIZE ${size} SECONDS, ADVANCE BY 1 SECOND)`), 500, (n) => 1e9 + n),
  ],
  sessions: [200_000, (size) => timed(windowed('SESSION (10 MILLISECONDS)'), size)],
  'open sessions': [
    200_000,
    (size) => timed(windowed('SESSION (10 MILLISECONDS, GRACE PERIOD 1000 DAYS)'), size, scattered(size)),
  ],
  'one long session': [
    100_000,
    (size) => timed('SELECT one, COUNT_DISTINCT(k) FROM t WINDOW SESSION (1 MINUTE) GROUP BY one;', size),
  ],
  'join keys': [100_000, (size) => timed(joined('k'), size)],
  'join rows of one key': [100_000, (size) => timed(joined('one'), size, scattered(size))],
  COUNT_DISTINCT: perKey('COUNT_DISTINCT(k)'),
  'COLLECT_SET and HISTOGRAM': perKey('COLLECT_SET(k), COLLECT_LIST(k), HISTOGRAM(k)'),
  TOPK: [100_000, (size) => timed(`SELECT one, TOPK(a, ${size}), TOPKDISTINCT(a, ${size}) FROM t GROUP BY one;`, size)],
  'latest values': [100_000, (size) => timed(`SELECT one, LATEST_BY_OFFSET(a, ${size}) FROM t GROUP BY one;`, size)],
  'records and an IN list': [
    50_000,
    (size) => timed(`SELECT a FROM t WHERE a IN (${listOf(size, (n) => `-${n}`)});`, size),
  ],
  fields: [4_000, (size) => ({ text: ALL, content: wideLines(size) })],
  'fields passed over': [50_000, (size) => ({ text: 'SELECT c1 FROM t;', content: linesOf(10, () => objectOf(size)) })],
  'fields of their own': [200_000, (size) => ({ text: ALL, content: ownFields(size) })],
  'spellings of a field': [
    1_000,
    (size) => ({
      text: 'SELECT abcdefghijklmnopq FROM t;',
      content: linesOf(size, (n) => {
        const name = [...'abcdefghijklmnopq'].map((letter, at) => ((n >> at) & 1 ? letter.toUpperCase() : letter));
        return `{"${name.join('')}":1}`;
      }),
    }),
  ],
  nesting: [
    400,
    (size) => ({ text: ALL, content: linesOf(2_000, () => `${'{"a":'.repeat(size)}1${'}'.repeat(size)}`) }),
  ],
  'long text': [10_000_000, (size) => of('UCASE(v), LEN(v), INITCAP(v), MASK(v), TRIM(v)', 'é "'.repeat(size / 3))],
  'inner spaces': [1_000_000, (size) => of('TRIM(v), CAST(v AS INT), CAST(v AS DOUBLE)', `1${' '.repeat(size)}1`)],
  'text as a number': [
    1_000_000,
    (size) => of('CAST(v AS DOUBLE), CAST(v AS DECIMAL(9, 2)), CAST(v AS TIMESTAMP)', `${'1'.repeat(size)}x`),
  ],
  'long number': [
    1_000_000,
    (size) => ({
      text: 'SELECT v, CAST(v AS DOUBLE), CAST(v AS STRING) FROM t;',
      content: `{"v":${'7'.repeat(size)}}`,
    }),
  ],
  'long fraction': [
    1_000_000,
    (size) => ({ text: 'SELECT v, COUNT_DISTINCT(v) FROM t GROUP BY v;', content: `{"v":1.${'0'.repeat(size)}1}` }),
  ],
  'long URL': [
    1_000_000,
    (size) =>
      of(
        "URL_EXTRACT_HOST(v), URL_EXTRACT_PARAMETER(v, 'b'), URL_DECODE_PARAM(v)",
        `http://${'a.'.repeat(size / 4)}a/?${'a=1&'.repeat(size / 8)}`,
      ),
  ],
  encodings: [
    1_000_000,
    (size) => of("TO_BYTES(v, 'base64'), ENCODE(v, 'base64', 'hex'), TO_BYTES(v, 'hex')", `${'='.repeat(size)}a`),
  ],
  LIKE: [10_000_000, (size) => of("v LIKE '%a%a%a%a_b%c'", 'a'.repeat(size))],
  'LIKE with a pattern as long': [10_000, (size) => of("v LIKE '%' + REPLACE(v, 'aa', 'a_') + 'b'", 'a'.repeat(size))],
  'nested repetition': [500_000, (size) => of("REGEXP_EXTRACT('(a+)+$', v)", `${'a'.repeat(size)}b`)],
  'every match': [
    200_000,
    (size) => of("REGEXP_EXTRACT_ALL('\\d', v), REGEXP_REPLACE(v, 'é', 'e')", 'é1'.repeat(size / 2)),
  ],
  'matches that read to the end': [3_000, (size) => of("REGEXP_REPLACE(v, 'a*b|a', 'c')", 'a'.repeat(size))],
  'matches that look behind': [3_000, (size) => of("REGEXP_REPLACE(v, '(?<=a)b', 'c')", 'ab'.repeat(size / 2))],
  splits: [
    900_000,
    (size) =>
      of(
        "SPLIT(v, ','), SPLIT_TO_MAP(v, ',', '='), INSTR(v, ',', -1, 9999999)",
        listOf(size / 2, (n) => `${n}=1`),
      ),
  ],
  'array functions': [
    200_000,
    (size) =>
      of(
        'ARRAY_DISTINCT(v), ARRAY_EXCEPT(v, v), ARRAY_INTERSECT(v, v), ARRAY_UNION(v, v), ARRAY_SORT(v)',
        numbers(size),
      ),
  ],
  'arrays of objects': [
    50_000,
    (size) =>
      of(
        'ARRAY_DISTINCT(v), ARRAY_UNION(v, v)',
        numbers(size).map((a) => ({ a })),
      ),
  ],
  lambdas: [
    500_000,
    (size) => of('TRANSFORM(v, x => x + 1), FILTER(v, x => x > 1), REDUCE(v, 0, (s, x) => s + x)', numbers(size)),
  ],
  'a field in a lambda': [20_000, (size) => of('TRANSFORM(v, x => x + ARRAY_LENGTH(v) + v[1])', numbers(size))],
  EXPLODE: [50_000, (size) => of('EXPLODE(v), ARRAY_LENGTH(v)', numbers(size))],
  'map functions': [
    100_000,
    (size) => of('MAP_KEYS(v), MAP_UNION(v, v), ENTRIES(v, true), TO_JSON_STRING(v)', JSON.parse(objectOf(size))),
  ],
  'JSON functions': [
    100_000,
    (size) => of("JSON_KEYS(v), JSON_RECORDS(v), JSON_CONCAT(v, v), EXTRACTJSONFIELD(v, '$.z')", objectOf(size)),
  ],
  'broken lines': [200_000, (size) => ({ text: ALL, content: `{"a":1}\n${linesOf(size, () => '{"a":')}` })],
  'JSON array': [
    300_000,
    (size) => ({ text: ALL, extension: 'json', content: `[${listOf(size, (n) => `{"a":${n}}`)}]` }),
  ],
  'CSV columns': [4_000, (size) => csv(linesOf(100, (row) => listOf(size, (n) => (row ? `${n}` : `c${n}`), ',')))],
  'CSV columns of one name': [4_000, (size) => csv(linesOf(3, (row) => listOf(size, () => (row ? '1' : 'c'), ',')))],
  'CSV cell': [10_000_000, (size) => csv(`a,b\n1,"${'x""\n'.repeat(size / 4)}"\n`)],
  'CSV digits': [
    1_000_000,
    (size) => csv(`a,b,c\n${'1'.repeat(size)}x,1${' '.repeat(size)}1,${'\r'.repeat(size)}x\r\r\n`),
  ],
  'CSV quoted cells': [500_000, (size) => csv(`a,b\n1,2\n3,4\n${listOf(size, () => '"x"', ',')}\n`)],
  'CSV stray quotes': [50_000, (size) => csv(`a,b\n1,2\n${linesOf(size, () => '1,"x"y')}`)],
  'CSV open quotes': [50_000, (size) => csv(`a,b\n1,2\n${linesOf(size, () => '1,"x')}`)],
  'SQL fields': [1_500, (size) => ({ text: ALL, language: 'sql', content: wideLines(size) })],
  'SQL fields of their own': [100_000, (size) => ({ text: ALL, language: 'sql', content: ownFields(size) })],
  'Datalog join': [
    50_000,
    (size) => ({
      ...timed('[:find ?k :where [?e :t/a ?a] [?f :t2/a ?a] [?f :t2/k ?k]]', size),
      language: 'datalog',
      timeField: undefined,
    }),
  ],
};
