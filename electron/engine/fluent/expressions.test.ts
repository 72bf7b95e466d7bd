// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings hold Fluent, which has templates of its own.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withoutChoices } from '../../../shared/fluent/by-type.ts';
import { fluentName } from '../../../shared/fluent/vocabulary.ts';
import { parseExpression } from '../../../shared/ksql/parser.ts';
import { printExpression } from '../../../shared/ksql/printer.ts';
import { withoutSpans } from '../../../shared/ksql/testing/trees.ts';
import { FUNCTIONS } from '../functions/catalog.ts';
import { query } from '../testing/query.ts';
import { compile, expressionKsql, ksqlOf, refusalOf, run } from './testing/fluent.ts';

const ROW = {
  s: 'Red 50%',
  digits: '12',
  n: 7,
  x: -2.5,
  nil: null,
  tags: ['ab', 'c'],
  nums: [3, 1, 2],
  box: { length: 4, lid: { w: 2 } },
};

async function answer(expression) {
  const { rows } = await run(`from('t').select(t => (${expression}))`, [JSON.stringify(ROW)]);
  return rows[0][0] ?? null;
}

describe('an expression', () => {
  it.each([
    ['t.s.toLowerCase() !== t.s.toUpperCase()', 'LCASE(s) != UCASE(s)', true],
    ["like(t.s.toLowerCase(), '%RED%'.toLowerCase())", "LCASE(s) LIKE LCASE('%RED%')", true],
    ["t.s.endsWith('0%')", "s LIKE '%0!%' ESCAPE '!'", true],
    ['t.s.length * t.digits.length', 'LEN(s) * LEN(digits)', 14],
    [
      "lpad(t.digits, 4, 'x') + rpad(t.digits, 3, 'y')",
      "CONCAT(LPAD(digits, 4, 'x'), RPAD(digits, 3, 'y'))",
      'xx1212y',
    ],
    ['trim(substring(t.s, 2, 3))', 'TRIM(SUBSTRING(s, 2, 3))', 'ed'],
    ["concat(t.s, '!')", "CONCAT(s, '!')", 'Red 50%!'],
    ['`${t.n} of ${t.n + 1}`', "CONCAT(n, ' of ', CAST(n + 1 AS STRING))", '7 of 8'],
    [
      '[abs(t.x), ceil(t.x), floor(t.x), sign(t.x), round(t.x, 3)]',
      'ARRAY[ABS(x), CEIL(x), FLOOR(x), SIGN(x), ROUND(x, 3)]',
      '#[2.5,-2,-3,-1,-2.5]',
    ],
    ['random() < 1', 'RANDOM() < 1', true],
    ['(t.n + t.n) * t.n - (t.n - (1 * 2))', '(n + n) * n - (n - 1 * 2)', 93],
    ['t.n / 2', 'CAST(n AS DOUBLE) / 2', 3.5],
    ['t.n / 2n', 'n / 2', 3],
    ['[4, 5, 6][0]', 'ARRAY[4, 5, 6][1]', 4],
    ['[4, 5, 6].length', 'ARRAY_LENGTH(ARRAY[4, 5, 6])', 3],
    ['struct({ a: t.n, b: 2 })', 'STRUCT(a := n, b := 2)', '#{"A":7,"B":2}'],
    ['struct({ a: t.n, b: 2 }).a', 'STRUCT(a := n, b := 2)->a', 7],
    ["map({ p: 1, q: 2 })['q']", "MAP('p' := 1, 'q' := 2)['q']", 2],
    ["new Map([['p', [1, 2]], ['q', [3]]])", "MAP('p' := ARRAY[1, 2], 'q' := ARRAY[3])", '#{"p":[1,2],"q":[3]}'],
    ["entries(map({ p: 'v' }), true)", "ENTRIES(MAP('p' := 'v'), TRUE)", '#[{"K":"p","V":"v"}]'],
    ["arrayJoin(arrayIntersect(t.nums, [2, 3]), '-')", "ARRAY_JOIN(ARRAY_INTERSECT(nums, ARRAY[2, 3]), '-')", '3-2'],
    [
      "t.n < 2.0 ? 'low' : t.n < 7.5 ? 'mid' : 'high'",
      "CASE WHEN n < 2.0 THEN 'low' WHEN n < 7.5 THEN 'mid' ELSE 'high' END",
      'mid',
    ],
    ["dateToString(365, 'yyyy-MM-dd')", "DATETOSTRING(365, 'yyyy-MM-dd')", '1971-01-01'],
    [`timestampToString(t.rowTime, "yyyy'T'HH")`, "TIMESTAMPTOSTRING(rowTime, 'yyyy''T''HH')", '1970T00'],
    [
      'unixTimestamp(timestampAdd(minutes(t.n), fromUnixtime(0)))',
      'UNIX_TIMESTAMP(TIMESTAMPADD(MINUTES, n, FROM_UNIXTIME(0)))',
      420_000,
    ],
    ['t.rowTime + seconds(2)', 'rowTime + 2000', 2000],
    [`dynamic("IFNULL(nil, 'none')") as string`, "IFNULL(nil, 'none')", 'none'],
    ["(dynamic('ARRAY_DISTINCT(ARRAY[5, 5, 6])') as int[]).at(-1)", 'ARRAY_DISTINCT(ARRAY[5, 5, 6])[-1]', 6],
    ["dynamic('n + 1') * 2", '(n + 1) * 2', 16],
    ['t.digits as int', 'CAST(digits AS INT)', 12],
    ['BigInt(t.digits)', 'CAST(digits AS BIGINT)', 12],
    ['Number(t.digits)', 'CAST(digits AS DOUBLE)', 12],
    ['cast<decimal<6, 2>>(t.digits)', 'CAST(digits AS DECIMAL(6, 2))', '#12.00'],
    ['t.nil ?? t.box?.lid?.w ?? 0', 'COALESCE(nil, box->lid->w, 0)', 2],
    ['![1, 7].includes(t.n) || between(t.n, 1, 3)', 'n NOT IN (1, 7) OR n BETWEEN 1 AND 3', false],
    ["distinctFrom(t.nil, 'a')", "nil IS DISTINCT FROM 'a'", true],
    ['t.nums.map(n => n * t.n)', 'TRANSFORM(nums, n1 => n1 * n)', '#[21,7,14]'],
    ['filter(map({ p: 1, q: 2 }), (k, v) => v > 1)', "FILTER(MAP('p' := 1, 'q' := 2), (k, v) => v > 1)", '#{"q":2}'],
    ['explode(t.nums)', 'EXPLODE(nums)', 3],
    ['9_007_199_254_740_993', '9007199254740993', '#9007199254740993'],
    [
      '[0xff, 0b11, 10n, -0xFFFFFFFFFFFFFFF]',
      'ARRAY[255, 3, 10, -1152921504606846975]',
      '#[255,3,10,-1152921504606846975]',
    ],
    ['12.50', '12.50', '#12.50'],
    [`"'; DROP --"`, "'''; DROP --'", "'; DROP --"],
  ])('%s is %s', async (expression, ksql, value) => {
    expect(expressionKsql(expression)).toBe(ksql);
    expect(await answer(expression)).toEqual(value);
  });

  it.each([
    ...[
      't.s.length',
      't.tags.length',
      't.box.length',
      't.tags[0].length',
      "t.s.split(' ').length",
      "(t.nil ?? 'ab').length",
    ],
    ...[
      't.tags[0]',
      't.tags[1]',
      't.tags[2]',
      't.tags.at(-1)',
      't.nums[t.n - 6]',
      't.nums[t.n - 9]',
      't.nums.at(t.n - 9)',
    ],
    ...['t.s[0]', 't.s[7]', 't.s.at(-1)', 't.s.at(-8)', 't.s[t.n - 6]', "t.box['length']", 't.nums.map(x => x + 1)[0]'],
    ...[
      "t.tags.includes('a')",
      "t.tags.includes('ab')",
      "t.s.includes('d 5')",
      "t.s.includes('_')",
      't.nums.includes(2)',
    ],
    ...[
      't.s.includes(t.digits)',
      't.s.includes(t.s.slice(7))',
      't.s.startsWith(t.s.slice(0, 2))',
      't.s.endsWith(t.s.slice(-2))',
    ],
    ...[
      "t.s.startsWith('R_')",
      't.digits.endsWith(t.s)',
      "t.s.indexOf('d')",
      "t.s.indexOf('z')",
      "t.s.replaceAll('e', 'E')",
    ],
    ...[
      't.s.substring(4, 1)',
      't.s.substring(9)',
      't.s.slice(1, -1)',
      't.s.slice(-9, 2)',
      't.s.slice(-3, -1)',
      't.s.slice(5, 2)',
    ],
    ...[
      "t.s.padStart(3, '0')",
      "t.digits.padEnd(5, 'ab')",
      "t.s.concat('!', t.digits)",
      't.nums.concat([9])',
      "t.tags.join('+')",
    ],
    ...['t.nums.filter(x => x > 1)', 't.nums.find(x => x < 3)', 't.nums.some(x => x > 2)', 't.nums.every(x => x > 1)'],
    ...[
      't.nums.reduce((sum, x) => sum + x, 0)',
      't.nums.map(x => t.nums.filter(y => y < x).length)',
      'Object.keys(t.box)',
      '!t.nil',
      '!(t.nil && t.n > 1)',
      "!t.tags.includes('a')",
      '[t.x, t.n].reduce((sum, x) => sum + x, 0)',
    ],
    ...[
      'Math.round(t.x)',
      'Math.max(t.n, 9)',
      'Math.trunc(t.x)',
      't.n ** 2',
      't.x % 2',
      '-t.n % 2',
      '/^RED \\d+/i.test(t.s)',
    ],
    ...[
      "'n' + (t.n * 2)",
      "'n' + t.n",
      "t.n + 'n'",
      't.s + t.digits',
      'String(t.n)',
      '+t.digits',
      'JSON.stringify(t.tags)',
    ],
  ])('%s gives what JavaScript does', async (expression) => {
    const expected = new Function('t', `return ${expression}`)(ROW) ?? null;
    expect(await answer(expression)).toEqual(Array.isArray(expected) ? `#${JSON.stringify(expected)}` : expected);
  });

  it('never takes an array for a text, however late it comes', async () => {
    const records = ['{"a":null}', '{"a":["x","y"]}'];
    expect((await run("from('t').select(t => t.a.length)", records, { batchSize: 1 })).rows).toEqual([[null], [2]]);
    await expect(
      run("from('t').select(t => t.a.length)", ['{"a":"x"}', ...records], { batchSize: 1 }),
    ).rejects.toMatchObject({ code: 'TYPE_CONFLICT' });
  });

  it('follows the types of an interface', () => {
    const before = 'interface T { tags: string[]; seats: Map<int, string>; price: decimal<6, 2>; n: int }';
    expect(expressionKsql("{ a: t.tags.includes('x'), b: t.seats[1], c: t.price / 2, d: `${t.n}` }", before)).toBe(
      "ARRAY_CONTAINS(tags, 'x') AS a, seats[1] AS b, CAST(price AS DOUBLE) / 2 AS c, CONCAT(CAST(n AS STRING)) AS d",
    );
  });

  it('keeps the fraction of a quotient, whatever an interface or a signature says', async () => {
    const text = "export interface T { n: number } from<T>('t').select(t => [t.n / 2, round(t.n * 1e0) / 2])";
    expect((await run(text, ['{"n":7}'])).rows).toEqual([['#[3.5,3.5]']]);
  });

  it('counts the rows where a field is true', async () => {
    const text = "from('t').groupBy().select(g => g.count(t => t.paid))";
    expect((await run(text, ['{"paid":true}', '{"paid":false}'])).rows).toEqual([[1]]);
  });

  it('keeps ${…} in a text from becoming a variable', async () => {
    const ksql = ksqlOf("from('t').where(t => t.s.includes('${v}')).select(t => '$${v} ${v}')");
    expect((await query(`DEFINE v = 'x'; ${ksql}`, ['{"s":"x"}', '{"s":"${v}"}'])).rows).toEqual([['$${v} ${v}']]);
    expect(refusalOf("from('${v}')").message).toContain('as a variable');
  });

  it('can call every function that the engine declares', () => {
    for (const { name, kind } of FUNCTIONS.values()) {
      const call = kind === 'aggregate' ? `g.${fluentName(name)}(t => t.a)` : `${fluentName(name)}(days(1))`;
      expect(compile(`from('t').groupBy().select(g => ${call})`)[0].items[0].expression.name.text).toBe(name);
    }
  });

  it.each([
    ['t.n = 1', 'an assignment'],
    ['parseInt(t.s)', 'parseInt()'],
    ['t.n++', '++ or --'],
    ['t.n & 1', 'the operator &'],
    ["'a' in t", 'the operator in'],
    ['typeof t.n', 'the operator typeof'],
    ['new Date()', 'new'],
    ['function () {}', 'the function keyword'],
    ['await t.n', 'await'],
    ['this', 'this'],
    ['import("node:fs")', 'an import'],
    ["t.s || 'none'", '|| on a value'],
    ["t.s.replace('a', 'b')", '.replace()'],
    ["t.s.constructor('x')", '.constructor()'],
    ['console.log(t)', 'console.log()'],
    ['process.exit(1)', 'process is not defined'],
    ['eval("1")', 'no function named eval'],
    ['sum(t.n)', 'a method of a group'],
    ['t.tags[-1]', 'negative index'],
    ['t.a[t.b]', 'a position or a key'],
    ['t.tags.map((x, i) => i)', 'has 2 parameters'],
    ['t.tags.map(x => { if (x) return 1 })', 'an if statement'],
    ['t.tags.map(x => { id: x })', 'a label'],
    ['(r => r - r)(Math.random())', 'a name for random()'],
  ])('refuses %s', (expression, construct) => {
    const { message, at } = refusalOf(`from('t').select(t => (${expression}))`);
    expect(message).toContain(construct);
    expect(at && expression).toContain(at);
  });

  it.each(
    [
      ['let n = 1', 'UNSUPPORTED', 'cannot translate let'],
      ['for (;;) {}', 'UNSUPPORTED', 'a for loop'],
      ["'tweets'", 'INVALID_QUERY', 'not a statement'],
      ["from('t').where(", 'SYNTAX', 'ends too soon'],
      ['SELECT * FROM t;', 'SYNTAX', 'semicolon'],
      [`from('t').select(t => ${'('.repeat(20_000)}1${')'.repeat(20_000)})`, 'LIMIT', 'expression nesting'],
      [`from('t').select(t => ${'t.n + '.repeat(300)}1)`, 'LIMIT', 'expression nesting'],
      ['const f = g => g(g); f(f)', 'LIMIT', 'expression nesting'],
      ...['x + x', '[x, x]', '({ a: x, b: x })', '`${x}${x}`'].map((doubled) => [
        `const f = x => ${doubled}; from('t').select(t => ${'f('.repeat(40)}'a'${')'.repeat(40)})`,
        'LIMIT',
        'query length',
      ]),
    ].map((row) => [row[0].slice(0, 40), ...row]),
  )('refuses the script %s', (_, text, code, message) => {
    expect(refusalOf(text)).toMatchObject({ code, message: expect.stringContaining(message) });
  });

  it('takes a long list of conditions as one level', () => {
    expect(compile(`from('t').where(t => ${'t.n === 1 || '.repeat(500)}false)`)[0].where.operands).toHaveLength(501);
  });

  it('prints as ksql that parses back to the same tree, and computes as JavaScript does', async () => {
    const operation = (part, ...operators) =>
      fc
        .tuple(part, fc.constantFrom(...operators), part, fc.boolean())
        .map(([a, op, b, bare]) => (bare ? `${a} ${op} ${b}` : `(${a} ${op} ${b})`));
    const { number, test } = fc.letrec((tie) => ({
      number: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('t.a', 't.b', '3', '(-2)', '0.5', '(t.a % 4)', '(t.b / 4)'),
        operation(tie('number'), '+', '-', '*'),
        tie('number').map((each) => `(- ${each})`),
        fc
          .tuple(tie('test'), tie('number'), tie('number'))
          .map(([when, one, other]) => `(${when} ? ${one} : ${other})`),
      ),
      test: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('t.yes', 't.a > t.b'),
        operation(tie('number'), '<', '>=', '===', '!=='),
        operation(tie('test'), '&&', '||'),
        tie('test').map((each) => `!(${each})`),
      ),
    }));
    const rows = [
      { a: 7, b: -2, yes: true },
      { a: -3, b: 3, yes: false },
    ];
    const expressions = fc.sample(fc.oneof(number, test), { seed: 5, numRuns: 200 });
    const text = `from('t').select(t => ({ ${expressions.map((each, index) => `c${index}: ${each}`).join(', ')} }))`;
    for (const { expression } of withoutChoices(compile(text)[0].items)) {
      expect(withoutSpans(parseExpression(printExpression(expression)))).toEqual(withoutSpans(expression));
    }
    const plain = (cell) => (typeof cell === 'boolean' ? cell : Number(String(cell).replace('#', '')) + 0);
    const result = await query(
      ksqlOf(text),
      rows.map((row) => JSON.stringify(row)),
    );
    const expected = rows.map((row) => expressions.map((each) => plain(new Function('t', `return ${each}`)(row))));
    expect(result.rows.map((row) => row.map(plain))).toEqual(expected);
  });
});

describe('where ksql differs from JavaScript', () => {
  const DECLARED = `interface T { secs: int; big: long; price: number; prices: number[] }; createStream<T>('t');`;
  const RECORD = '{"secs":1700000000,"prices":[1.5,2.25]}';

  it.each([
    ['30 * 24 * 60 * 60 * 1000', '2592000000', 2_592_000_000],
    ['-(24 * 60 * 60) * 1000 * 365', '-31536000000', -31_536_000_000],
    ['60 * 1000', '60 * 1000', 60_000],
    ['4294967296 * 4294967296', 'CAST(4294967296 AS DOUBLE) * 4294967296', 2 ** 64],
    ['t.secs * 1000', 'CAST(secs AS BIGINT) * 1000', 1_700_000_000_000],
    ['1000 * t.secs', '1000 * CAST(secs AS BIGINT)', 1_700_000_000_000],
    ['t.price ?? 0', 'COALESCE(price, CAST(0 AS DOUBLE))', 0],
    ['t.big === null ? 1 : t.big', 'CASE WHEN big IS NULL THEN CAST(1 AS BIGINT) ELSE big END', 1],
    ['t.prices.reduce((sum, x) => sum + x, 0)', 'REDUCE(prices, CAST(0 AS DOUBLE), (sum, x) => sum + x)', 3.75],
  ])('%s of declared columns is %s', async (expression, ksql, value) => {
    const text = `${DECLARED} from('t').select(t => ${expression})`;
    expect(ksqlOf(text)).toContain(`SELECT ${ksql} FROM`);
    expect(Number(String((await run(text, [RECORD])).rows[0][0]).replace('#', ''))).toBe(value);
  });

  it('lets a record that is spread last win', async () => {
    const text = `${DECLARED} from<T>('t').select(t => ({ secs: 0, one: 1, ...t })).select(r => r.secs + r.one)`;
    expect((await run(text, [RECORD])).rows).toEqual([[1_700_000_001]]);
  });

  it.each([
    ['`${t.n + t.n} in all`', '14 in all'],
    ['t.n + t.digits', '712'],
    ['t.digits + t.n', '127'],
    ['t.nil + t.digits + t.s', '12Red 50%'],
    ["t.digits.padStart(5, '')", '12'],
    ['Math.floor(Math.log10(1000))', 3],
    ['Math.ceil(Math.log2(536870912))', 29],
    ['Math.floor(Math.log10(999))', 2],
  ])('%s is %s', async (expression, value) => {
    expect(await answer(expression)).toBe(value);
  });

  it.each([
    ["from('t').where(t => t.tags.length)", 't.tags.length', 'value !== 0'],
    ["from('t').select(t => !t.s.trim())", 't.s.trim()', "value !== ''"],
    ["from('t').select(t => (t.n % 2 ? 1 : 0))", 't.n % 2', 'value !== 0'],
    ["from('t').groupBy(t => [t.a, t.b]).select(g => g.count())", '[t.a, t.b]', '{ a: t.a, b: t.b }'],
    ["from('t').groupBy().select(g => g.average(t => t.n))", 'average', 'avg'],
    ["from('t').select('a', 'b')", "'a'", 't => t.id'],
    ["from('t').join('u')", 'join', 'within: hours(1)'],
    ["from('t').select(t => ({ n: 0, ...t })).where(r => r.n > 1)", 'r.n', 't.n ?? value'],
    ["from('t').pull()", 'pull', "pull('name')"],
    ["insert('t', { id: 1 })", 'insert', 'insertInto'],
    ["insertInto('u', from('t'))", "from('t')", ".insertInto('u')"],
    ["createStream('u', from('t'))", "from('t')", '.as(query)'],
    ["createStream('t'); createTable('u').as(from('t'))", 'createTable', 'groupBy'],
  ])('%s is refused with the right form', (text, at, hint) => {
    expect(refusalOf(text)).toMatchObject({ at, hint: expect.stringContaining(hint) });
  });
});
